import { skipToken } from '@reduxjs/toolkit/query';
import type { ContractRecord } from '#domain/contracts/record.ts';
import { displayNames, type Named } from '#domain/identity/display-name.ts';
import { ofItsContract } from '#web/shared/api/live-tags.ts';
import { contractsApi } from './api.ts';

const { useActorsQuery } = contractsApi.injectEndpoints({
  endpoints: (build) => ({
    actors: build.query<{ Items: Named[] }, string>({
      query: (contract_id) => ({ url: '/contract/actors', params: { contract_id } }),
      providesTags: ofItsContract,
    }),
  }),
});

/** Names those who have acted on a contract. Until the names have loaded, and outside the team, it gives the address. */
export function useActorNames({ contract_id, rights }: ContractRecord): (email: string) => string {
  const { currentData } = useActorsQuery(rights.includes('internal') ? contract_id : skipToken);
  return displayNames(currentData?.Items ?? []);
}
