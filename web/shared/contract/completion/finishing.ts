// Rows that Today has taken off the screen ahead of the server. They are kept apart from the cached lists, where a
// reply that was already under way would put them back, and outside the page, which the user may leave.
import {
  createSlice,
  isFulfilled,
  isPending,
  type PayloadAction,
  type UnknownAction,
} from '@reduxjs/toolkit';
import { api } from '#web/shared/api/api.ts';

/** The endpoint whose list holds a row. */
type ListName = 'tasks' | 'todos';

export interface FinishingRow {
  key: string;
  list: ListName;
}

interface Finishing {
  /** A saved row stays hidden until a reload of its list, begun after the save, has come back. */
  hidden: Record<string, { list: ListName; stage: 'saving' | 'saved' | 'reloading' }>;
  /** Why a row was put back. It stays until it is dismissed or the row is tried again. */
  problems: Record<string, string>;
}

const NONE: Finishing = { hidden: {}, problems: {} };

/** The endpoint that an action reads from its first page. */
function reloadedBy({ meta }: UnknownAction): string | undefined {
  const { arg } = meta as { arg?: { endpointName?: string; direction?: string } };
  return arg?.direction ? undefined : arg?.endpointName;
}

export const finishingSlice = createSlice({
  name: 'finishing',
  initialState: NONE,
  reducers: {
    began({ hidden, problems }, { payload }: PayloadAction<FinishingRow[]>): void {
      for (const { key, list } of payload) {
        hidden[key] = { list, stage: 'saving' };
        delete problems[key];
      }
    },
    settled(
      { hidden, problems },
      { payload }: PayloadAction<FinishingRow & { problem?: string | undefined }>,
    ): void {
      const { key, list, problem } = payload;
      if (problem) {
        delete hidden[key];
        problems[key] = problem;
      } else hidden[key] = { list, stage: 'saved' };
    },
    dismissed: (state) => ({ ...state, problems: {} }),
  },
  extraReducers: (builder) =>
    builder
      .addCase(api.util.resetApiState, () => NONE)
      .addMatcher(isPending, ({ hidden }, action) => {
        for (const row of Object.values(hidden))
          if (row.stage === 'saved' && row.list === reloadedBy(action)) row.stage = 'reloading';
      })
      .addMatcher(isFulfilled, ({ hidden }, action) => {
        for (const [key, row] of Object.entries(hidden))
          if (row.stage === 'reloading' && row.list === reloadedBy(action)) delete hidden[key];
      }),
  selectors: {
    selectHidden: ({ hidden }) => hidden,
    selectIsSaving: ({ hidden }) => Object.values(hidden).some(({ stage }) => stage === 'saving'),
    selectProblem: ({ problems }) => Object.values(problems).join(' '),
  },
});

export const { began, settled, dismissed } = finishingSlice.actions;
export const { selectHidden, selectIsSaving, selectProblem } = finishingSlice.selectors;
