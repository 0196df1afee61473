import { refuseField } from '#domain/decision.ts';
import { livePage } from '#projections/changed-rows.ts';
import { type ListRequest, listContracts } from '#projections/contracts/list-contracts.ts';
import { isCursorOf } from '#projections/contracts/list-order.ts';
import { RequestRefused } from '#workers/errors.ts';
import type { Dependencies } from '../dependencies.ts';
import { toList } from '../http/paging.ts';
import type { List } from '../http/schemas.ts';
import type { ContractSummary } from './schemas.ts';

const otherOrder = (field: string): ReturnType<typeof refuseField> =>
  refuseField(field, `${field} must come from a list in the same order`);

export async function contractsPage(
  { db, clock }: Dependencies,
  request: Omit<ListRequest, 'now'>,
): Promise<List<ContractSummary>> {
  if (request.cursor && !isCursorOf(request.order, request.cursor))
    throw new RequestRefused(otherOrder('cursor'));
  if (request.until_cursor && !isCursorOf(request.order, request.until_cursor))
    throw new RequestRefused(otherOrder('until_cursor'));
  return toList(await livePage({ ...request, now: clock() }, (each) => listContracts(db, each)));
}
