import { randomUUID } from 'node:crypto';
import { setImmediate as letOthersRun } from 'node:timers/promises';
import { formatDate } from '#domain/calendar/format.ts';
import { todayAt } from '#domain/calendar/wall-clock.ts';
import { type Contract, closingDateOf } from '#domain/contract/contract.ts';
import type { NewContract } from '#domain/contract/input.ts';
import { accept, type Refused, refuseField } from '#domain/decision.ts';
import { type ImportContract, type Imported, importContract } from '#domain/import/import-contract.ts';
import { fieldNamed, type ReadRow, rowReader } from '#domain/import/read-row.ts';
import { keysOf } from '#domain/import/same-deal.ts';
import type { Table } from '#domain/import/table.ts';
import { keyedCommandId } from '#event-store/command-id.ts';
import { teamFor } from '#event-store/repositories.ts';
import { derivedId } from '#event-store/streams.ts';
import { affiliationOf } from '#projections/brokerages/brokerages-of.ts';
import { numberContracts } from '#projections/brokerages/filing.ts';
import type { Gate } from '../contracts/access.ts';
import { VIEW_WAIT_MS } from '../http/give-command.ts';
import { RequestRefused } from '../http/refusals.ts';
import type { User } from '../identity/identity-provider.ts';
import { findPlan } from '../plans/find-plan.ts';
import type { Services } from '../services.ts';
import { ALREADY_HERE, KnownDeals } from './known-deals.ts';
import type { ImportQuery, ImportRow, RowsReply } from './schemas.ts';

// Few enough that another user's command never queues behind much, in the log or in the projector.
const ROWS_AT_ONCE = 50;
const ROWS_BETWEEN_PAUSES = 10;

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

interface Decided extends Candidate {
  decision: Imported;
}

function toReply({ input: _input, ...row }: ReadRow): ImportRow {
  return { ...row, outcome: 'refused', status: null, contract_id: null };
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
  const { contracts, views, clock } = services;
  const { caller, idempotencyKey } = request;
  const { email } = caller;
  const agent = request.agent_email ?? email;
  const team = await teamFor(services.accounts, agent, email);
  const callersSide = agent === email ? 'both' : team.find((member) => member.email === email)?.side;
  if (!callersSide)
    throw new RequestRefused(refuseField('agent_email', "You are not on this agent's team", 'forbidden'));
  await gate(agent);
  const plan = await findPlan(services.plans, agent, request.plan);
  if (!plan) throw new RequestRefused(refuseField('plan', 'There is no such plan'));
  const { own: brokerage } = await affiliationOf(services, agent);
  const common = { plan, brokerage, profile: caller, pastIsDone: request.past_done ?? false };
  const known = new KnownDeals(services.db, agent, callersSide);

  function decide({ id, keys, input, row }: Candidate): Imported | undefined {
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
    return decision;
  }

  /** The id follows from the deal, so of two imports at once only one can start its stream. */
  async function store({ id, row, decision }: Decided): Promise<Contract | null> {
    let wasThere = false;
    const stored = await contracts.execute(id, {
      actor: { kind: 'user', email },
      id: idempotencyKey && keyedCommandId(email, idempotencyKey, ['import', row.contract]),
      startsStream: true,
      actingFor: () => (agent === email ? null : agent),
      decide(existing) {
        wasThere = existing !== null;
        return wasThere ? accept() : accept(...decision.events);
      },
    });
    const isNew = stored.ok && !wasThere;
    row.contract_id = id;
    Object.assign(
      row,
      isNew ? { outcome: 'imported' } : { outcome: 'duplicate', status: null, notes: [ALREADY_HERE] },
    );
    return stored.ok ? stored.state : null;
  }

  async function storeAll(decided: readonly Decided[]): Promise<void> {
    // Waiting for every row, failed or not, leaves none still being written once the reply has gone.
    const settled = await Promise.allSettled(decided.map(store));
    const stored = settled.map((result) => {
      if (result.status === 'rejected') throw result.reason;
      return result.value;
    });
    await numberContracts(services, stored);
  }

  return async (table) => {
    const read = rowReader(table, {
      state: request.state,
      side: request.side,
      today: todayAt(clock(), 'UTC'),
    });
    const rows: ImportRow[] = [];
    let written = await services.store.head();
    await views.reach(written, VIEW_WAIT_MS);

    for (let start = 0; start < table.rows.length; start += ROWS_AT_ONCE) {
      const candidates: Candidate[] = [];
      for (const sheetRow of table.rows.slice(start, start + ROWS_AT_ONCE)) {
        const reading = read(sheetRow);
        const row = toReply(reading);
        if (rows.push(row) % ROWS_BETWEEN_PAUSES === 0) await letOthersRun();
        if (!reading.input) continue;
        const keys = keysOf(reading.input);
        candidates.push({ id: derivedId('import', agent, keys[0]), keys, input: reading.input, row });
      }
      await known.load(candidates);

      const decided: Decided[] = [];
      for (const [index, candidate] of candidates.entries()) {
        const decision = decide(candidate);
        if (decision) decided.push({ ...candidate, decision });
        if (index % ROWS_BETWEEN_PAUSES === 0) await letOthersRun();
      }
      if (request.dry_run || decided.length === 0) continue;
      // The views may be one batch behind and no more, since everyone's commands wait for them.
      await views.reach(written, VIEW_WAIT_MS);
      await storeAll(decided);
      written = await services.store.head();
    }
    await views.reach(written, 5 * VIEW_WAIT_MS);
    return { rows, imported: rows.filter(({ outcome }) => outcome === 'imported').length };
  };
}
