import { randomUUID } from 'node:crypto';
import { todayAt } from '#domain/calendar/wall-clock.ts';
import { NOT_ON_THE_TEAM, refuseOtherSide } from '#domain/contracts/create-contract.ts';
import type { ContractEvent } from '#domain/contracts/events.ts';
import type { NewContract } from '#domain/contracts/input.ts';
import { type Refused, refuseField } from '#domain/decision.ts';
import { sidesOverlap } from '#domain/side.ts';
import { isBrokerOf } from '#domain/teams/roster.ts';
import { datesOf, differences } from '#domain/transfer/differences.ts';
import { type ImportContract, type Imported, importContract } from '#domain/transfer/import-contract.ts';
import { fieldNamed } from '#domain/transfer/read-row.ts';
import { giveWay } from '#event-store/give-way.ts';
import { unlessUnreadable } from '#event-store/repository.ts';
import { affiliationOf } from '#projections/brokerages/affiliation.ts';
import { RequestRefused } from '#workers/errors.ts';
import { teamFor } from '#workers/identity/team-for.ts';
import { requireSubscription } from '../../billing/gate.ts';
import type { Dependencies } from '../../dependencies.ts';
import type { User } from '../../http/api.ts';
import { VIEW_WAIT_MS } from '../../http/dispatch.ts';
import { findPlan, suggestPlans } from '../../plans/find-plan.ts';
import { describeRow } from './describe-row.ts';
import { KnownDeals, type Twin } from './known-deals.ts';
import type { IdentifiedRow, RowSettings } from './read-rows.ts';
import type { RowIdentity } from './row-identity.ts';
import type { ImportQuery, ImportRow, RowsReply } from './schemas.ts';
import { type AcceptedRow, storeRows } from './store-rows.ts';

const LAST_WAIT_MS = 10_000;

interface ImportRequest extends ImportQuery {
  caller: User;
  idempotencyKey: string | undefined;
}

interface Candidate extends RowIdentity {
  /** Absent when the row has errors. */
  input: NewContract | undefined;
  accepted: string | null;
  row: ImportRow;
}

interface Checked {
  rows: ImportRow[];
  accepted: AcceptedRow[];
}

const NOT_IMPORTED = {
  outcome: 'refused',
  status: null,
  contract_id: null,
  plan: null,
  plan_name: null,
  dates_needed: 0,
} as const;

function showRefusal(row: ImportRow, { refusal }: Refused): void {
  row.errors.push({
    field: fieldNamed(Object.keys(refusal.fields ?? {})[0]) ?? 'closing_date',
    message: refusal.message,
  });
}

export interface PreparedImport {
  /** What the rows are to be read with. */
  settings: RowSettings;
  run(batches: Iterable<IdentifiedRow[]>): Promise<RowsReply>;
}

/** Checks the caller's rights, before any file is opened. */
export async function prepareImport(deps: Dependencies, request: ImportRequest): Promise<PreparedImport> {
  const { store, views, clock } = deps;
  const { caller, idempotencyKey } = request;
  const { email } = caller;
  const agent = request.agent_email ?? email;
  const team = await teamFor(deps, agent, email);
  const callersSide = agent === email ? 'both' : team.find((member) => member.email === email)?.side;
  if (!callersSide) throw new RequestRefused(NOT_ON_THE_TEAM);
  if (request.side && !sidesOverlap(request.side, callersSide))
    throw new RequestRefused(refuseOtherSide(callersSide));
  await requireSubscription(deps, agent);
  const plan = request.plan ? await findPlan(deps.plans, [agent, email], request.plan) : null;
  if (plan === undefined) throw new RequestRefused(refuseField('plan', 'There is no such plan'));
  const planFor = plan ? (): typeof plan => plan : await suggestPlans(deps, [agent, email]);
  const { own: brokerage } = await affiliationOf(deps, agent);
  const common = { brokerage, profile: caller, pastIsDone: request.past_done ?? false };
  const supervised = isBrokerOf(brokerage, email) ? brokerage?.id : undefined;
  const known = new KnownDeals(deps.db, agent, callersSide, supervised);

  function tryImport({ id, row }: Candidate, input: NewContract): Imported | Refused {
    const command: ImportContract = {
      ...common,
      id,
      plan: planFor(input.state),
      input: { ...input, agent_email: agent },
      row: row.contract,
      source: { fileName: request.file_name ?? null, line: row.line },
    };
    return importContract(command, { email, team, now: clock(), newId: randomUUID });
  }

  async function showDuplicate(row: ImportRow, twin: Twin, decision?: Imported | Refused): Promise<void> {
    Object.assign(row, {
      outcome: 'duplicate',
      errors: [],
      notes: [twin.note],
      contract_id: twin.contractId,
    });
    if (!decision?.ok || !twin.dates) return;
    const hasDeadlines = decision.dated.length > 0 && twin.dates.status === 'Pending';
    const stored =
      hasDeadlines && twin.contractId
        ? await unlessUnreadable(deps.bulkContracts.load(twin.contractId))
        : null;
    const theirs = stored ? datesOf(stored, stored.steps) : twin.dates;
    const ours = datesOf(decision.contract, decision.dated);
    row.notes.push(...differences(ours, theirs, twin.there, row.contract.contract_status !== null));
  }

  async function decide(candidate: Candidate): Promise<ContractEvent[] | undefined> {
    const { id, input, row } = candidate;
    const twin = known.find(candidate) ?? (input && known.findInOffice(candidate, input.side ?? 'both'));
    const decision = input && tryImport(candidate, input);
    // A retry with an idempotency key goes on to the stream, which knows whether that key created it.
    const isRepeat = input && idempotencyKey && !request.dry_run && twin?.contractId === id;
    // A row with errors can duplicate only a stored contract, which an earlier import corrected it into.
    if (twin && !isRepeat && (input || twin.contractId))
      return void (await showDuplicate(row, twin, decision));
    if (!input || !decision) return undefined;
    if (!decision.ok) return void showRefusal(row, decision);
    describeRow(row, decision, twin ? undefined : known.findOpenAt(input));
    known.addRow(row.line, input, datesOf(decision.contract, decision.dated));
    return decision.events;
  }

  async function check(batch: readonly IdentifiedRow[]): Promise<Checked> {
    const candidates = batch.map(({ input, identity, ...reading }): Candidate => {
      const row: ImportRow = { ...NOT_IMPORTED, deadlines: [], origin: identity.origin, ...reading };
      return { ...identity, input, accepted: reading.contract.contract_acceptance_date, row };
    });
    await known.load(candidates);

    const accepted: AcceptedRow[] = [];
    for (const candidate of candidates) {
      await giveWay();
      const events = await decide(candidate);
      if (events) accepted.push({ id: candidate.id, row: candidate.row, events });
    }
    return { rows: candidates.map(({ row }) => row), accepted };
  }

  async function run(batches: Iterable<IdentifiedRow[]>): Promise<RowsReply> {
    let written = await store.head();

    async function write(accepted: readonly AcceptedRow[]): Promise<void> {
      if (request.dry_run || accepted.length === 0) return;
      await storeRows(deps, { caller, agent, idempotencyKey }, accepted);
      // Keep the views at most one batch behind, since everyone's commands wait for them.
      await views.reach(written, VIEW_WAIT_MS);
      written = await store.head();
    }

    await views.reach(written, VIEW_WAIT_MS);
    const rows: ImportRow[] = [];
    let accepted: AcceptedRow[] = [];
    for (const batch of batches) {
      await giveWay();
      // These rows are checked while the database writes the ones before.
      const [, checked] = await Promise.all([write(accepted), check(batch)]);
      rows.push(...checked.rows);
      accepted = checked.accepted;
    }
    await write(accepted);
    if (!request.dry_run) await views.reach(written, LAST_WAIT_MS);
    return { rows, imported: rows.filter(({ outcome }) => outcome === 'imported').length };
  }

  const settings = { agent, state: request.state, side: request.side, today: todayAt(clock(), 'UTC') };
  return { settings, run };
}
