import type { ContractTodo, SavedTodo } from '#command-api/daily-work/todo-schemas.ts';
import type { NewTodo, StepSnooze, TodoEdit, TodoIds } from '#domain/daily-work/input.ts';
import type { Named } from '#domain/identity/display-name.ts';
import { type Keyed, write } from '#web/shared/api/idempotency.ts';
import { ofItsContract } from '#web/shared/api/live-tags.ts';
import type { List } from '#web/shared/api/pages.ts';
import { contractsApi, whenStored } from '#web/shared/contract/api.ts';

const invalidatesTags = whenStored('Contract', 'ContractList');

export const {
  useContractTeamQuery,
  useContractTodosQuery,
  useLazyContractTodosQuery,
  useAddTodoMutation,
  useEditTodoMutation,
  useRemoveTodoMutation,
  useSnoozeStepMutation,
} = contractsApi.injectEndpoints({
  endpoints: (build) => ({
    contractTeam: build.query<Named[], string>({
      query: (contract_id) => ({ url: '/contract/team', params: { contract_id } }),
      transformResponse: ({ Items }: List<Named>) => Items,
      providesTags: ofItsContract,
      keepUnusedDataFor: 0,
    }),
    contractTodos: build.query<ContractTodo[], string>({
      query: (contract_id) => ({ url: '/contract/todos', params: { contract_id } }),
      transformResponse: ({ Items }: List<ContractTodo>) => Items,
      providesTags: ofItsContract,
      keepUnusedDataFor: 0,
    }),
    addTodo: build.mutation<SavedTodo, Keyed<NewTodo>>({
      query: write('POST', '/contract/todo'),
      invalidatesTags,
    }),
    editTodo: build.mutation<SavedTodo, Keyed<TodoEdit>>({
      query: write('PATCH', '/contract/todo'),
      invalidatesTags,
    }),
    removeTodo: build.mutation<SavedTodo, Keyed<TodoIds>>({
      query: write('POST', '/contract/todo/remove'),
      invalidatesTags,
    }),
    snoozeStep: build.mutation<unknown, Keyed<StepSnooze>>({
      query: write('POST', '/contract/step/snooze'),
      invalidatesTags,
    }),
  }),
});
