import type { Readable } from 'node:stream';
import type { Contract } from '#domain/contracts/contract.ts';
import { REVIEW_LABELS } from '#domain/contracts/filing.ts';
import type { ContractRecord } from '#domain/contracts/record.ts';
import { may, type Relation, relationTo } from '#domain/contracts/rights.ts';
import { toShownRecord } from '#domain/contracts/shown-record.ts';
import { sidesOverlap } from '#domain/side.ts';
import { loadAccount } from '#event-store/repositories.ts';
import { type ListRequest, listContracts, type Whose } from '#projections/contracts/list-contracts.ts';
import type { ListedContract } from '#projections/contracts/listed-contract.ts';
import type { Scope } from '#projections/teams/scope.ts';
import type { Dependencies } from '../../dependencies.ts';
import { type Columns, csvStream } from '../../http/csv.ts';
import { CONTRACT_COLUMNS } from './contract-columns.ts';
import { contractLoader } from './contract-loader.ts';
import { readEach, WHOLE_LIST } from './whole-list.ts';

export interface ListRow {
  listed: ListedContract;
  record: ContractRecord;
}

export const LIST_COLUMNS: Columns<ListRow> = {
  ...CONTRACT_COLUMNS,
  'File number': ({ listed }) => listed.file_number,
  Review: ({ listed }) => listed.review_state && REVIEW_LABELS[listed.review_state],
  'Steps done': ({ listed }) => listed.steps_done,
  'Steps in all': ({ listed }) => listed.steps_total,
  'Steps overdue': ({ listed }) => listed.steps_overdue,
  'Next step': ({ listed }) => listed.next_step?.title ?? null,
  'Next step due': ({ listed }) => listed.next_step?.due_date ?? null,
};

/** Rechecked for each row, because a contract can leave the list during a long download. */
function relationIn(whose: Whose, contract: Contract): Relation {
  if ('party' in whose) return relationTo(contract, whose.party, []);
  if ('agent' in whose) return contract.agent.email === whose.agent ? 'agent' : 'stranger';
  if ('agents' in whose) {
    const isTheirs = whose.agents.some(
      ({ agent, side }) => agent === contract.agent.email && sidesOverlap(side, contract.side),
    );
    return isTheirs ? 'coordinator' : 'stranger';
  }
  return contract.filing?.brokerageId === whose.brokerage ? 'broker' : 'stranger';
}

function scopeOf(whose: Whose): Scope | undefined {
  if ('agent' in whose) return { agents: [whose] };
  if ('agents' in whose) return whose;
  return 'brokerage' in whose ? { brokerageId: whose.brokerage, agent: whose.ofAgent } : undefined;
}

/** A whole list. The view chooses the rows, and each contract is read from the log as its viewer may see it. */
export async function listCsv(
  { db, bulkContracts, accounts, clock }: Dependencies,
  request: Omit<ListRequest, 'limit' | 'cursor' | 'now'>,
): Promise<Readable> {
  const { items } = await listContracts(db, { ...request, ...WHOLE_LIST, now: clock() });
  const loader = contractLoader({ db, bulkContracts }, scopeOf(request.whose));
  const rows = readEach(items, async (listed) => {
    const contract = await loader.load(listed.contract_id);
    if (!contract || (contract.archive && request.archived === 'no')) return null;
    const relation = relationIn(request.whose, contract);
    if (!may(relation, 'view')) return null;
    // The team sees everyone's contact details, so the agent's account is needed only for other viewers.
    const agent = may(relation, 'internal') ? null : await loadAccount(accounts, contract.agent.email);
    return { listed, record: toShownRecord(contract, relation, agent) };
  });
  return csvStream(LIST_COLUMNS, rows, loader.notes);
}
