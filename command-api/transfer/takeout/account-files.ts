import type { Instant } from '#domain/calendar/dates.ts';
import { formatInstant } from '#domain/calendar/format-instant.ts';
import { NO_BILLING } from '#domain/identity/account-billing.ts';
import { withMessages } from '#domain/plans/plan-message.ts';
import { isBrokerOf } from '#domain/teams/roster.ts';
import { loadAccount } from '#event-store/repositories.ts';
import { affiliationOf } from '#projections/brokerages/affiliation.ts';
import { librariesOwnedBy } from '#projections/messages/libraries-view.ts';
import { listSavedPlans } from '#projections/plans/list-plans.ts';
import { agentsOf } from '#projections/teams/agents-of.ts';
import { findRecipients } from '#workers/people/recipients.ts';
import { recordsOf } from '../../billing/records.ts';
import type { Dependencies } from '../../dependencies.ts';
import type { ZipEntry } from '../../history/exports/zip.ts';

const json = (name: string, value: unknown): ZipEntry => ({
  name,
  content: `${JSON.stringify(value, null, 2)}\n`,
});

const guide = (email: string, at: Instant): string =>
  `Closing Countdown: the data of ${email}, taken ${formatInstant(at, 'UTC')}.

profile.json     Your details, reminder settings, brokerage and subscriptions.
team.json        Your coordinators, and the agents whose teams you are on.
plans.json       Your saved plans.
templates.json   Your own templates, your team's, and your brokerage's if you are its broker.
contracts.csv    Every contract on which you are the agent, deleted ones too. It opens in Excel, and can be imported.
contracts.json   The same contracts in full: steps, notes, people and amendments.
contracts/       A folder for each contract, with its documents and its history, which holds its to-dos, notes and
                 appointments. history.csv is for reading.
                 history.json is signed: "closing-countdown verify history.json" checks it, with no server.
PROBLEMS.txt     Only there if something could not be included.
`.replaceAll('\n', '\r\n');

export async function accountFiles(deps: Dependencies, email: string, at: Instant): Promise<ZipEntry[]> {
  const { db, accounts } = deps;
  const account = await loadAccount(accounts, email);
  const [reminders] = await findRecipients(db, [email]);
  const { own } = await affiliationOf(deps, email);
  const memberships = await agentsOf(db, accounts, email);
  const plans = await listSavedPlans(db, [email]);
  const libraries = await librariesOwnedBy(db, own && isBrokerOf(own, email) ? [email, own.id] : [email]);
  return [
    { name: 'README.txt', content: guide(email, at) },
    json('profile.json', {
      email,
      name: account?.name ?? null,
      phone: account?.phone ?? null,
      signature: account?.signature ?? null,
      created_on: account?.openedAt ?? null,
      reminders: { enabled: reminders?.enabled ?? true, time_zone: reminders?.time_zone ?? null },
      brokerage: own?.name ?? null,
      letterhead: { company: account?.company ?? null, logo: account?.logo ?? null },
      subscriptions: recordsOf(account?.billing ?? NO_BILLING, at),
    }),
    json('team.json', {
      members: account?.team ?? [],
      member_of: memberships.map(({ agent, side }) => ({ email: agent.email, side })),
      invited_agents: account?.invitations.map(({ email, declined }) => ({ email, declined })) ?? [],
    }),
    json(
      'plans.json',
      plans.map(({ plan, version }) => ({ ...withMessages(plan), version })),
    ),
    json(
      'templates.json',
      libraries.flatMap(({ scope, contents }) => contents.templates.map((each) => ({ ...each, scope }))),
    ),
  ];
}
