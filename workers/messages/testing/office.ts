import { randomUUID } from 'node:crypto';
import { onTestFinished } from 'vitest';
import { activityAggregate } from '#domain/contracts/activity/activity.ts';
import { createContract } from '#domain/contracts/create-contract.ts';
import { editContract } from '#domain/contracts/edit/edit-contract.ts';
import { contractAggregate } from '#domain/contracts/evolve.ts';
import { contractEditInput, newContractInput } from '#domain/contracts/input.ts';
import { accept } from '#domain/decision.ts';
import { accountAggregate } from '#domain/identity/account.ts';
import { DEFAULT_PLAN } from '#domain/plans/default-plan.ts';
import { eventLogMigrations } from '#event-store/postgres/migrations.ts';
import { postgresEventStore } from '#event-store/postgres/postgres-event-store.ts';
import { loadAccount } from '#event-store/repositories.ts';
import { createRepository } from '#event-store/repository.ts';
import { accountIdOf } from '#event-store/streams.ts';
import { createTestDatabase, silentLogger as logger } from '#ops/testing/database.ts';
import { brokerageMembersView } from '#projections/brokerages/members-view.ts';
import { contractPeopleView } from '#projections/contracts/people-view.ts';
import { contractSummariesView } from '#projections/contracts/summaries-view.ts';
import { stepDatesView } from '#projections/daily-work/step-dates-view.ts';
import { todosView } from '#projections/daily-work/todos-view.ts';
import { digestWindowsView } from '#projections/messages/digest-windows-view.ts';
import { reminderStopsView } from '#projections/messages/stops-view.ts';
import { runnerMigrations } from '#projections/runner/checkpoint.ts';
import { prepareViews } from '#projections/runner/prepare-views.ts';
import { startProjector } from '#projections/runner/projector.ts';
import { followViewProgress } from '#projections/runner/view-progress.ts';
import { teamMembersView } from '#projections/teams/team-members-view.ts';
import { bindLetters } from '../../letters.ts';
import { createMailer } from '../../outbox/mailer.ts';
import { mailMigrations } from '../../outbox/migrations.ts';
import { smtpTransport } from '../../outbox/smtp-transport.ts';
import { startSmtpServer } from '../../outbox/testing/smtp-server.ts';
import { clientLinkMigrations } from '../../people/link-tokens.ts';
import { reminderMigrations } from '../../people/recipient-tables.ts';
import { digestLetter } from '../digest-letter.ts';
import { remind } from '../remind.ts';

export const AGENT = 'agent@example.com';

const views = [
  contractSummariesView,
  contractPeopleView,
  digestWindowsView,
  teamMembersView,
  reminderStopsView,
  todosView,
  stepDatesView,
  brokerageMembersView,
];

/** The log, the views and the mailer on a database and an SMTP server that last for the current test. */
export async function openOffice() {
  const { db, pool, drop } = await createTestDatabase([
    ...eventLogMigrations,
    ...runnerMigrations,
    ...mailMigrations,
    ...reminderMigrations,
    ...clientLinkMigrations,
  ]);
  const store = postgresEventStore(pool);
  await prepareViews(db, store, views);
  const progress = followViewProgress(db, pool);
  const projector = startProjector({ db, store, views, reactions: [], logger, onAdvance: progress.advance });
  const smtp = await startSmtpServer();
  const transport = smtpTransport(smtp.url);
  onTestFinished(async () => {
    transport.close();
    progress.stop();
    await Promise.all([projector.stop(), smtp.close()]);
    await store.close();
    await drop();
  });

  let now = Date.parse('2026-06-01T00:00:00Z');
  // It ticks, so that of two contracts one is the older.
  const clock = () => new Date(now++).toISOString();
  const contracts = createRepository(store, contractAggregate, clock);
  const accounts = createRepository(store, accountAggregate, clock);
  const activities = createRepository(store, activityAggregate, clock);
  const deps = {
    db,
    store,
    contracts,
    accounts,
    activities,
    views: progress,
    clock,
    publicUrl: 'https://app.example.com',
  };
  const mailer = createMailer({
    ...{ db, transport, clock, logger, from: 'mail@example.com' },
    ...bindLetters([digestLetter], deps),
  });

  async function command(repository, id, email, decide) {
    const team = (await loadAccount(accounts, AGENT))?.team ?? [];
    const result = await repository.execute(id, {
      actor: { kind: 'user', email },
      decide: (state, now) => decide(state, { email, team, now, newId: randomUUID }),
    });
    if (!result.ok) throw new Error(result.refusal.message);
    await progress.reach(result.position, 30_000);
  }
  const record = (repository, id, type, data) => command(repository, id, AGENT, () => accept({ type, data }));
  await record(accounts, accountIdOf(AGENT), 'AccountOpened', {
    email: AGENT,
    name: 'Dana Reyes',
    phone: null,
  });

  return {
    deps,
    mailer,
    smtp,
    projector,
    setClock(instant) {
      now = Date.parse(instant);
    },
    /** In Phoenix, where seven o'clock is 14:00 UTC. Its first open steps fall on March 2, 3 and 11, 2027. */
    async addContract(fields = {}, by = AGENT) {
      const id = randomUUID();
      const input = newContractInput.parse({
        ...{ address: '12 Example St', city: 'Tempe', state: 'AZ', zipcode: '85281' },
        ...{ contract_acceptance_date: '2027-03-01', closing_date: '2027-04-15', ...fields },
      });
      const profile = { name: null, phone: null };
      await command(contracts, id, by, (state, context) =>
        createContract(state, { id, input, plan: DEFAULT_PLAN, profile }, context),
      );
      return id;
    },
    edit(id, changes) {
      const edit = contractEditInput.parse({ contract_id: id, ...changes });
      return command(contracts, id, AGENT, (base, context) => editContract(base, { edit, base }, context));
    },
    /** Appends an event as it is, for what has no command here. */
    record,
    changeTeam: (type, member) => record(accounts, accountIdOf(AGENT), type, member),
    /** Runs `remind`, and gives the messages that arrived. */
    async remind(at) {
      const before = smtp.received.length;
      await remind(deps, mailer, new Date(at).toISOString());
      return smtp.received.slice(before).sort((one, other) => one.to.localeCompare(other.to));
    },
  };
}

/** `ann@example.com` is `ann`. */
export const namesOf = (mails) => mails.map(({ to }) => to.split('@')[0]).sort();
