// The tags by which a live update finds what it has outdated. A write invalidates the bare 'Contract' and
// 'ContractList', which reaches all of these. A query that provides only a bare tag is not live.
import type { FetchArgs } from '@reduxjs/toolkit/query';
import { type List, type Params, pagesOf } from './pages.ts';

interface Tag<Type> {
  type: Type;
  id: string;
}

export const contractTag = (id: string): Tag<'Contract'> => ({ type: 'Contract', id });

/** `providesTags` for a query about one contract. */
export const ofItsContract = (
  _result: unknown,
  _error: unknown,
  about: string | { contract_id?: string | undefined },
): Tag<'Contract'>[] => [
  contractTag((typeof about === 'string' ? about : (about.contract_id ?? '')).toLowerCase()),
];

/** For a query across contracts, which is read again when any of them changes. */
export const ANY_CONTRACT: Tag<'ContractList'> = { type: 'ContractList', id: 'any contract' };

/** For a list of several pages, of which only the changed contracts' rows are read again. */
export const LONG_LIST: Tag<'ContractList'> = { type: 'ContractList', id: 'long list' };

export interface PlacedRow {
  contract_id: string;
  /** Sorts as text in the list's order. */
  place: string;
}

/** As `pagesOf`, for a route that takes `changed` and `until_cursor`, and gives each row's place. */
export function livePagesOf(url: string): ReturnType<typeof pagesOf> & {
  providesTags(result: { pages: List<unknown>[] } | undefined): Tag<'ContractList'>[];
} {
  const paging = pagesOf(url);
  return {
    ...paging,
    query: ({ queryArg, pageParam }): FetchArgs =>
      paging.query({ queryArg: { ...queryArg, places: 'yes' } satisfies Params, pageParam }),
    providesTags: (result) => [result && result.pages.length > 1 ? LONG_LIST : ANY_CONTRACT],
  };
}
