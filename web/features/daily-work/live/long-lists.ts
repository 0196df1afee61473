import type { ThunkAction, UnknownAction } from '@reduxjs/toolkit';
import { MAX_CHANGED } from '#domain/contracts/list-order.ts';
import type { PlacedRow } from '#web/shared/api/live-tags.ts';
import { LONG_LIST } from '#web/shared/api/live-tags.ts';
import type { List, Params } from '#web/shared/api/pages.ts';
import { contractsApi } from '#web/shared/contract/api.ts';

type State = Parameters<typeof contractsApi.util.selectInvalidatedBy>[0];
type Thunk<Result> = ThunkAction<Promise<Result>, State, unknown, UnknownAction>;
type Page = List<PlacedRow>;

/** Every long list is asked and stored as this one is, so its types stand for them all. */
type ListName = 'contracts';

const byPlace = (one: PlacedRow, other: PlacedRow): number =>
  Number(one.place > other.place) - Number(one.place < other.place);

/** Replaces the changed contracts' rows in the pages that are loaded. Resolves to false if it could not. */
const patchList =
  (name: ListName, params: Params, ids: readonly string[]): Thunk<boolean> =>
  async (dispatch, getState) => {
    const endpoint = contractsApi.endpoints[name];
    const before = endpoint.select(params)(getState());
    const pages = (before.data?.pages ?? []) as Page[];
    const end = pages.at(-1)?.next ?? undefined;
    const asking = dispatch(
      endpoint.initiate(
        { ...params, changed: ids.join(), until_cursor: end, limit: '1000' },
        { forceRefetch: true },
      ),
    );
    const { data, isSuccess } = await asking;
    asking.unsubscribe();

    const reply = data?.pages[0] as Page | undefined;
    const now = endpoint.select(params)(getState());
    if (now.isUninitialized) return true;
    // A request that began meanwhile will overwrite the pages, with rows that may be older than the change.
    if (!isSuccess || !reply || !now.isSuccess || now.requestId !== before.requestId) return false;
    const kept = pages.flatMap(({ Items }) => Items).filter(({ contract_id }) => !ids.includes(contract_id));
    const rows = [...kept, ...reply.Items].sort(byPlace);
    if (reply.next && (reply.next !== end || rows.length === 0)) return false;
    dispatch(
      contractsApi.util.updateQueryData(name, params, (list) => {
        // Each page takes the reply's totals. The last keeps the cursor, and their number tells a reload how far to go.
        for (const [index, page] of list.pages.entries())
          Object.assign(page, reply, { Items: index === 0 ? rows : [] });
      }),
    );
    return true;
  };

/** Brings each list of several pages up to date with one request, or else has them read again. */
export const patchLongLists =
  (ids: readonly string[]): Thunk<void> =>
  async (dispatch, getState) => {
    const lists = contractsApi.util.selectInvalidatedBy(getState(), [LONG_LIST]);
    const patched = await Promise.all(
      lists.map(
        ({ endpointName, originalArgs }) =>
          ids.length <= MAX_CHANGED && dispatch(patchList(endpointName as ListName, originalArgs, ids)),
      ),
    );
    if (patched.includes(false)) dispatch(contractsApi.util.invalidateTags(['ContractList']));
  };
