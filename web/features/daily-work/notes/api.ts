import type { Note, SavedNote } from '#command-api/daily-work/note-schemas.ts';
import { MAX_NOTES } from '#domain/daily-work/change-notes.ts';
import type { NewNote, NoteEdit, NoteIds } from '#domain/daily-work/input.ts';
import { type Keyed, write } from '#web/shared/api/idempotency.ts';
import { ofItsContract } from '#web/shared/api/live-tags.ts';
import type { List } from '#web/shared/api/pages.ts';
import { contractsApi, whenStored } from '#web/shared/contract/api.ts';

const invalidatesTags = whenStored('Contract');

export const {
  useNotesQuery,
  useLazyNotesQuery,
  useWriteNoteMutation,
  useEditNoteMutation,
  useRemoveNoteMutation,
} = contractsApi.injectEndpoints({
  endpoints: (build) => ({
    notes: build.query<Note[], string>({
      query: (contract_id) => ({ url: '/contract/notes', params: { contract_id, limit: MAX_NOTES } }),
      transformResponse: ({ Items }: List<Note>) => Items,
      providesTags: ofItsContract,
      keepUnusedDataFor: 0,
    }),
    writeNote: build.mutation<SavedNote, Keyed<NewNote>>({
      query: write('POST', '/contract/note'),
      invalidatesTags,
    }),
    editNote: build.mutation<SavedNote, Keyed<NoteEdit>>({
      query: write('PATCH', '/contract/note'),
      invalidatesTags,
    }),
    removeNote: build.mutation<SavedNote, Keyed<NoteIds>>({
      query: write('POST', '/contract/note/remove'),
      invalidatesTags,
    }),
  }),
});
