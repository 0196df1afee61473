import { z } from 'zod';
import type { Instant } from '#domain/calendar/dates.ts';
import type { AddressedNotice } from '#domain/contracts/activity/appointment.ts';
import type { Contract } from '#domain/contracts/contract.ts';
import type { ContractEvent } from '#domain/contracts/events.ts';
import { owedNotices } from '#domain/daily-work/appointments/notices.ts';
import { inboxOf } from '#domain/inbox.ts';
import { loadAccount } from '#event-store/repositories.ts';
import { unlessUnreadable } from '#event-store/repository.ts';
import { parseStream } from '#event-store/streams.ts';
import { contractsInviting } from '#projections/daily-work/appointments-view.ts';
import type { Database } from '#projections/database.ts';
import type { EventHandler, WorkerDependencies } from '../dependencies.ts';
import { consumeIfAllowed, DAY_MS } from '../limits/limits.ts';
import { queueMail, usedKeys } from '../outbox/outbox.ts';
import { APPOINTMENT, type QueuedNotice } from './appointment-letter.ts';

/** From one agent in a day. Enough for an inspector who is on all of their contracts. */
export const INVITATIONS_AN_INBOX = 30;

/** `state` names the versions that the notice follows from. A mail dropped as out of date can be owed again in the next. */
async function queueNotice(
  tx: Database,
  { id: contractId, agent }: Contract,
  notice: AddressedNotice,
  { state, now }: { state: string; now: Instant },
): Promise<void> {
  const { appointmentId, email: to, sequence, method } = notice;
  const key = [APPOINTMENT, appointmentId, state, sequence, method, to].join(':');
  if ((await usedKeys(tx, [key])).size > 0) return;
  const limit = { key: [APPOINTMENT, agent.email, inboxOf(to)], max: INVITATIONS_AN_INBOX, windowMs: DAY_MS };
  // Each cancellation follows an invitation, so it needs no limit of its own.
  const isCounted = method === 'REQUEST' && to !== agent.email;
  const overLimit = isCounted && !(await consumeIfAllowed(tx, [limit], now));
  const details: QueuedNotice = { contractId, notice, withheld: overLimit ? 'invitations' : null };
  await queueMail(tx, { key, kind: APPOINTMENT, to, details, bulk: true });
}

async function queueOwed(
  tx: Database,
  { contracts, activities, accounts, clock }: WorkerDependencies,
  contractId: string,
  only: { appointmentId?: string | undefined; email?: string | undefined } = {},
): Promise<void> {
  // Damage to one stream must not set another aside.
  const activity = await unlessUnreadable(activities.load(contractId));
  const contract = activity?.appointments.size && (await unlessUnreadable(contracts.load(contractId)));
  if (!activity || !contract) return;
  const account = await loadAccount(accounts, contract.agent.email);
  const [team, now] = [account?.team ?? [], clock()];
  for (const appointment of activity.appointments.values()) {
    if (only.appointmentId && only.appointmentId !== appointment.id) continue;
    const state = [appointment.revision, contract.version, account?.teamVersion].join('.');
    for (const notice of owedNotices(appointment, { contract, team, now }))
      if (!only.email || only.email === notice.email) await queueNotice(tx, contract, notice, { state, now });
  }
}

const ON_THE_APPOINTMENT = [
  'AppointmentBooked',
  'AppointmentChanged',
  'AppointmentCancelled',
  // It may have changed while that mail was on its way.
  'AppointmentNoticeSent',
];

const ON_THE_CONTRACT: ContractEvent['type'][] = [
  'PartyAdded',
  'PartyUpdated',
  'PartyRemoved',
  'AddressShutOut',
  'AddressReadmitted',
  'PropertyCorrected',
  'CreationCorrected',
  'SideCorrected',
  'ContractCancelled',
  'CancellationCorrected',
  'ContractReinstated',
  'ContractArchived',
  'ContractRestored',
  'ContractReassigned',
];

const ON_THE_TEAM = ['TeamMemberAdded', 'TeamMemberRemoved', 'TeamMemberLeft', 'TeamMemberSideChanged'];

const subject = z.object({ appointmentId: z.string().optional(), email: z.string().optional() });

const onEach = (types: string[], react: EventHandler['react']): EventHandler[] =>
  types.map((type) => ({ type, react }));

/** Each event that can change what someone's calendar should hold. */
export const queueAppointmentMail: EventHandler[] = [
  ...onEach(ON_THE_APPOINTMENT, ({ stream, data }, tx, deps) =>
    queueOwed(tx, deps, parseStream(stream).id, subject.parse(data)),
  ),
  ...onEach(ON_THE_CONTRACT, ({ stream }, tx, deps) => queueOwed(tx, deps, parseStream(stream).id)),
  ...onEach(ON_THE_TEAM, async ({ data }, tx, deps) => {
    const { email } = z.object({ email: z.string() }).parse(data);
    for (const id of await contractsInviting(tx, email)) await queueOwed(tx, deps, id, { email });
  }).map((handler) => ({ ...handler, readsViews: true })),
];
