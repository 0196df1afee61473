import { randomUUID } from 'node:crypto';
import { setImmediate as letOthersRun } from 'node:timers/promises';
import { formatDate } from '#domain/calendar/format.ts';
import { todayAt } from '#domain/calendar/wall-clock.ts';
import { closingDateOf } from '#domain/contract/contract.ts';
import { NOT_ON_THE_TEAM, refuseOtherSide } from '#domain/contract/create-contract.ts';
import type { ContractEvent } from '#domain/contract/events.ts';
import type { NewContract } from '#domain/contract/input.ts';
import { sidesOverlap } from '#domain/contract/party.ts';
import { type Refused, refuseField } from '#domain/decision.ts';
import { type ImportContract, type Imported, importContract } from '#domain/import/import-contract.ts';
import { fieldNamed, type ReadRow, rowReader } from '#domain/import/read-row.ts';
import { keysOf } from '#domain/import/same-deal.ts';
import type { SheetRow } from '#domain/import/sheet.ts';
import type { Table } from '#domain/import/table.ts';
import { teamFor } from '#event-store/repositories.ts';
import { derivedId } from '#event-store/streams.ts';
import { affiliationOf } from '#projections/brokerages/brokerages-of.ts';
import type { Gate } from '../contracts/access.ts';
import { VIEW_WAIT_MS } from '../http/give-command.ts';
import { RequestRefused } from '../http/refusals.ts';
import type { User } from '../identity/identity-provider.ts';
import { findPlan } from '../plans/find-plan.ts';
import type { Services } from '../services.ts';
import { KnownDeals } from './known-deals.ts';
import type { ImportQuery, ImportRow, RowsReply } from './schemas.ts';
import { type AcceptedRow, storeRows } from './store-rows.ts';

// Few enough that another user's command never queues behind much, in the log or in the projector.
const ROWS_AT_ONCE = 50;
const ROWS_BETWEEN_PAUSES = 10;
const LAST_WAIT_MS = 10_000;

export interface ImportRequest extends ImportQuery {
  caller: User;
  idempotencyKey: string | undefined;
}

interface Candidate {
  id: string;
  keys: string[];
  input: NewContract;
  row: ImportRow;
}

interface Checked {
  rows: ImportRow[];
  accepted: AcceptedRow[];
}

function remarksOn({ contract, leftOut }: Imported, { contract: read }: ImportRow): string[] {
  const closing = closingDateOf(contract);
  const remarks: [applies: boolean, text: string][] = [
    [closing !== read.closing_date, `The plan's rule moves the closing to ${formatDate(closing)}`],
    [
      contract.status === 'Closed' && !read.contract_status,
      'It comes in as closed, since every step is before today',
    ],
    [contract.cancellation?.cancelledOn === null, 'The day that it was cancelled stays unknown'],
    [
      leftOut.length > 0 && contract.status === 'Pending',
      `Add these steps afterwards, since each contract has its own days for them: ${leftOut.map(({ title }) => title).join('; ')}`,
    ],
  ];
  return remarks.flatMap(([applies, text]) => (applies ? text : []));
}

function showRefusal(row: ImportRow, { refusal }: Refused): void {
  row.errors.push({
    field: fieldNamed(Object.keys(refusal.fields ?? {})[0]) ?? 'closing_date',
    message: refusal.message,
  });
  Object.assign(row, { outcome: 'refused', status: null });
}

/** Checks the caller's rights, before any file is opened, and gives the function that imports a table. */
export async function prepareImport(
  services: Services,
  gate: Gate,
  request: ImportRequest,
): Promise<(table: Table) => Promise<RowsReply>> {
  const { store, views, clock } = services;
  const { caller, idempotencyKey } = request;
  const { email } = caller;
  const agent = request.agent_email ?? email;
  const team = await teamFor(services.accounts, agent, email);
  const callersSide = agent === email ? 'both' : team.find((member) => member.email === email)?.side;
  if (!callersSide) throw new RequestRefused(NOT_ON_THE_TEAM);
  if (request.side && !sidesOverlap(request.side, callersSide))
    throw new RequestRefused(refuseOtherSide(callersSide));
  await gate(agent);
  const plan = await findPlan(services.plans, agent, request.plan);
  if (!plan) throw new RequestRefused(refuseField('plan', 'There is no such plan'));
  const { own: brokerage } = await affiliationOf(services, agent);
  const common = { plan, brokerage, profile: caller, pastIsDone: request.past_done ?? false };
  const known = new KnownDeals(services.db, agent, callersSide);

  function decide({ id, keys, input, row }: Candidate): ContractEvent[] | undefined {
    const twin = known.find(id, keys);
    // A repeat with the same key goes on to the stream, which remembers whether that key made it.
    if (twin && !(idempotencyKey && !request.dry_run && twin.contractId === id)) {
      Object.assign(row, { outcome: 'duplicate', notes: [twin.note], contract_id: twin.contractId });
      return undefined;
    }
    const command: ImportContract = {
      ...common,
      id,
      input: { ...input, agent_email: agent },
      ending: row.contract,
      source: { fileName: request.file_name ?? null, line: row.line },
    };
    const decision = importContract(command, { email, team, now: clock(), newId: randomUUID });
    if (!decision.ok) return void showRefusal(row, decision);
    known.addRow(row.line, keys);
    row.notes.push(...remarksOn(decision, row));
    Object.assign(row, { outcome: 'ready', status: decision.contract.status });
    return decision.events;
  }

  async function check(batch: readonly SheetRow[], read: (row: SheetRow) => ReadRow): Promise<Checked> {
    const rows: ImportRow[] = [];
    const candidates: Candidate[] = [];
    for (const sheetRow of batch) {
      const { input, ...reading } = read(sheetRow);
      const row: ImportRow = { outcome: 'refused', status: null, contract_id: null, ...reading };
      if (rows.push(row) % ROWS_BETWEEN_PAUSES === 0) await letOthersRun();
      if (!input) continue;
      const keys = keysOf(input);
      candidates.push({ id: derivedId('import', agent, keys[0]), keys, input, row });
    }
    await known.load(candidates);

    const accepted: AcceptedRow[] = [];
    for (const [index, candidate] of candidates.entries()) {
      const events = decide(candidate);
      if (events) accepted.push({ id: candidate.id, row: candidate.row, events });
      if (index % ROWS_BETWEEN_PAUSES === 0) await letOthersRun();
    }
    return { rows, accepted };
  }

  return async (table) => {
    const read = rowReader(table, {
      state: request.state,
      side: request.side,
      today: todayAt(clock(), 'UTC'),
    });
    const checkFrom = (start: number): Promise<Checked> =>
      check(table.rows.slice(start, start + ROWS_AT_ONCE), read);
    let written = await store.head();

    async function write(accepted: readonly AcceptedRow[]): Promise<void> {
      if (request.dry_run || accepted.length === 0) return;
      await storeRows(services, { email, agent, idempotencyKey }, accepted);
      // The views may be one batch behind and no more, since everyone's commands wait for them.
      await views.reach(written, VIEW_WAIT_MS);
      written = await store.head();
    }

    await views.reach(written, VIEW_WAIT_MS);
    const rows: ImportRow[] = [];
    let batch = await checkFrom(0);
    while (batch.rows.length > 0) {
      rows.push(...batch.rows);
      // The next rows are checked while the database writes these.
      [, batch] = await Promise.all([write(batch.accepted), checkFrom(rows.length)]);
    }
    if (!request.dry_run) await views.reach(written, LAST_WAIT_MS);
    return { rows, imported: rows.filter(({ outcome }) => outcome === 'imported').length };
  };
}
