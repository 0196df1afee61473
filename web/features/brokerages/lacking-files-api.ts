import type { LackingFile } from '#command-api/documents/schemas.ts';
import { livePagesOf } from '#web/shared/api/live-tags.ts';
import type { List, Params } from '#web/shared/api/pages.ts';
import { contractsApi } from '#web/shared/contract/api.ts';

export const { useLackingFilesInfiniteQuery } = contractsApi.injectEndpoints({
  endpoints: (build) => ({
    lackingFiles: build.infiniteQuery<List<LackingFile>, Params, string>(
      livePagesOf('/brokerage/missing-documents'),
    ),
  }),
});
