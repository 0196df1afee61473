import { randomUUID } from 'node:crypto';
import type { Dependencies } from '#command-api/dependencies.ts';
import { addDays, type CalendarDate, type Instant } from '#domain/calendar/dates.ts';
import { todayAt } from '#domain/calendar/wall-clock.ts';
import type { Contract } from '#domain/contracts/contract.ts';
import { createContract } from '#domain/contracts/create-contract.ts';
import { editContract } from '#domain/contracts/edit/edit-contract.ts';
import { newContractInput, type StepEdit } from '#domain/contracts/input.ts';
import { NO_SUCH_CONTRACT } from '#domain/contracts/rights.ts';
import { refuse } from '#domain/decision.ts';
import { openAccount } from '#domain/identity/open-account.ts';
import { changeLetterhead } from '#domain/people/letterhead.ts';
import { BUILT_IN_PLANS } from '#domain/plans/built-in-plans.ts';
import { DEFAULT_PLAN } from '#domain/plans/default-plan.ts';
import { startOnTeam } from '#domain/teams/leave-team.ts';
import { setTeam } from '#domain/teams/set-team.ts';
import { createConfirmedUser } from '#workers/identity/users.ts';
import { seedApiKeys } from './api-keys.ts';
import { seedAppointments } from './appointments.ts';
import { brokerageActs } from './brokerage.ts';
import { BROKER, FOUNDED_DAYS_AGO } from './brokerage-people.ts';
import { CASELOAD, OTHER_AGENTS } from './caseload.ts';
import { amend, type Command, cancel, during } from './commands.ts';
import { seedDocuments } from './documents.ts';
import { importOldDeal } from './import.ts';
import { A_KEY } from './logos.ts';
import { seedMessages } from './messages.ts';
import { AGENT, COORDINATOR, DEALS, DEMO_PASSWORD, type Deal, SECOND_AGENT, USERS } from './office.ts';
import { OFFICE_PLAN } from './office-plan.ts';
import { OTHER_SIDES_AGENT, seedNotMe, seedPeople } from './people.ts';
import { playReadDeal } from './read-deal.ts';
import { seedSeals } from './seals.ts';
import { type Stage, setStage } from './stage.ts';
import { seedTemplates } from './templates.ts';
import { seedPlanTodos, seedTodosAndNotes } from './todos-and-notes.ts';
import { seedWebhook } from './webhooks.ts';

const OFFICE_ZONE = 'America/Phoenix';
const PLANS = [...BUILT_IN_PLANS, { ...OFFICE_PLAN, version: 1 }];

async function playDeal(stage: Stage, deal: Deal, today: CalendarDate): Promise<void> {
  const accepted = addDays(today, -deal.acceptedDaysAgo);
  const scene = { id: randomUUID(), agent: deal.agent.email, email: COORDINATOR.email };
  const input = newContractInput.parse({
    ...deal.fields,
    agent_email: deal.agent.email,
    contract_acceptance_date: accepted,
    closing_date: addDays(accepted, deal.escrowDays),
  });
  const plan = PLANS.find(({ id }) => id === (input.plan ?? DEFAULT_PLAN.id));
  const { steps } = await stage.onContract({ ...scene, at: during(accepted, '14:10') }, (existing, context) =>
    createContract(
      existing,
      { id: scene.id, input, plan, profile: COORDINATOR, brokerage: context.brokerage },
      context,
    ),
  );
  if (plan?.todos) await seedPlanTodos(stage, { ...scene, at: during(accepted, '14:10') }, plan.todos);

  const give = (email: string, at: Instant, command: Command): Promise<Contract> =>
    stage.onContract({ ...scene, email, at }, (contract, context) =>
      contract ? command(contract, context) : NO_SUCH_CONTRACT,
    );

  const lastDay = addDays(today, -(deal.cancellation?.daysAgo ?? 1));
  for (const [index, step] of steps.entries()) {
    const isPast = step.dueDate <= lastDay;
    const change: StepEdit = {
      step_id: step.id,
      comments: deal.comments?.[step.id],
      internal_note: deal.notes?.[step.id],
    };
    if (isPast) change.status = deal.late?.includes(step.id) ? 'In-progress' : 'Completed';
    const at = during(isPast ? step.dueDate : lastDay, `15:${10 + index}`);
    const email = index % 3 === 0 ? deal.agent.email : COORDINATOR.email;
    const edit = { contract_id: scene.id, steps: [change] };
    await give(email, at, (contract, context) => editContract(contract, { edit, base: contract }, context));
  }
  const evening = during(lastDay, '16:30');
  if (deal.amendment) await give(COORDINATOR.email, evening, amend(deal.amendment, lastDay));
  if (deal.cancellation) await give(deal.agent.email, evening, cancel(deal.cancellation));
}

export const LOGINS = [...USERS, BROKER, OTHER_SIDES_AGENT];

/** Fills an empty product with a made-up office whose contracts are dated around today. */
export async function seedDemo(deps: Dependencies): Promise<void> {
  const { db, store, views, clock } = deps;
  const stage = setStage(store);
  const today = todayAt(clock(), OFFICE_ZONE);
  const at = during(addDays(today, -FOUNDED_DAYS_AGO), '09:00');

  await Promise.all(LOGINS.map((user) => createConfirmedUser(db, { ...user, password: DEMO_PASSWORD })));
  for (const user of [...LOGINS, ...OTHER_AGENTS])
    await stage.onAccount({ email: user.email, at }, (account) =>
      openAccount(account, { ...user, asOf: at }),
    );
  for (const { email } of [AGENT, SECOND_AGENT, ...OTHER_AGENTS]) {
    await stage.onAccount({ email, at }, (account) =>
      account
        ? setTeam(account, { subscription_users: [COORDINATOR.email] })
        : refuse('not-found', 'No account'),
    );
    await stage.onAccount({ email, at }, (account) => startOnTeam(account, COORDINATOR.email));
  }
  await stage.savePlan({ email: AGENT.email, at }, OFFICE_PLAN);
  await stage.savePlan(
    { email: COORDINATOR.email, at },
    { ...OFFICE_PLAN, name: 'My closing routine', id: randomUUID() },
  );
  await stage.onAccount({ email: AGENT.email, at }, (account) => changeLetterhead(account, { logo: A_KEY }));
  await importOldDeal(stage, addDays(today, -FOUNDED_DAYS_AGO));
  const acts = [
    ...brokerageActs(deps, stage, today),
    ...[...DEALS, ...CASELOAD].map((deal) => ({
      daysAgo: deal.acceptedDaysAgo,
      play: () => playDeal(stage, deal, today),
    })),
    { daysAgo: 1, play: () => playReadDeal(deps, stage, addDays(today, -1)) },
  ];
  for (const act of acts.sort((one, other) => other.daysAgo - one.daysAgo)) await act.play();
  await views.reach(await store.head(), 60_000);
  await seedWebhook(deps);
  await seedTodosAndNotes(deps, stage, today);
  await seedDocuments(deps, stage);
  await seedPeople(deps, stage);
  await seedNotMe(deps, stage);
  await seedAppointments(deps, stage, today);
  await seedTemplates(deps, stage);
  await seedMessages(deps, stage);
  await seedApiKeys(deps);
  await views.reach(await store.head(), 60_000);
  await seedSeals(deps, today);
  await views.reach(await store.head(), 60_000);
}
