import type { Documents } from '#command-api/documents/schemas.ts';
import type { ContractRecord } from '#domain/contracts/record.ts';
import type { ViewAs } from '#domain/contracts/view-as.ts';
import type { DocumentRecord } from '#domain/documents/record.ts';
import { ofItsContract } from '#web/shared/api/live-tags.ts';
import { contractsApi } from '#web/shared/contract/api.ts';

/** A contract as the server shows it to one kind of reader. */
export interface Copy {
  contract: ContractRecord;
  documents: DocumentRecord[];
}

interface CopyRequest {
  contract_id: string;
  /** Defaults to the team's view. */
  view_as?: ViewAs | undefined;
  /** A past version, which is printed without documents. */
  version?: number | undefined;
}

export const { useCopyQuery } = contractsApi.injectEndpoints({
  endpoints: (build) => ({
    copy: build.query<Copy, CopyRequest>({
      async queryFn({ version, ...params }, _context, _options, request) {
        const [contract, documents] = await Promise.all([
          request({ url: '/contract', params: { ...params, version, archived: 'too' } }),
          version ? undefined : request({ url: '/contract/documents', params }),
        ]);
        const error = contract.error ?? documents?.error;
        if (error) return { error };
        const { Items = [] } = (documents?.data ?? {}) as Partial<Documents>;
        return { data: { contract: contract.data as ContractRecord, documents: Items } };
      },
      providesTags: ofItsContract,
      // Never cached: something that was shared at an earlier visit may be private by now.
      keepUnusedDataFor: 0,
    }),
  }),
});
