import { addTodo, editTodo, MAX_TODOS, removeTodo } from '#domain/daily-work/change-todos.ts';
import { newTodoInput, todoEditInput, todoInput } from '#domain/daily-work/input.ts';
import { changeActivity, idForRequest } from '../contracts/change-activity.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { savedTodoReply } from './todo-schemas.ts';

const tags = ['Daily work'];

export function todoRoutes(api: Api, deps: Dependencies): void {
  api.post(
    '/contract/todo',
    {
      config: { key: 'write' },
      schema: {
        tags,
        summary: 'Add a to-do',
        description: `Only the team sees it. It changes neither the contract's status nor its version. A contract can have ${MAX_TODOS}.`,
        body: newTodoInput,
        response: { 201: savedTodoReply },
      },
    },
    async (request, reply) => {
      const { contract_id } = request.body;
      const id = idForRequest(request, 'todo', contract_id);
      await changeActivity(deps, request, contract_id, (activity, context) =>
        addTodo(activity, { ...request.body, id }, context),
      );
      return reply.code(201).send({ contract_id, todo_id: id });
    },
  );

  api.patch(
    '/contract/todo',
    {
      config: { key: 'write' },
      schema: {
        tags,
        summary: 'Change, hand over, snooze, complete or reopen a to-do',
        description:
          'Absent means unchanged and null clears. `was` takes `title`, `due_date` and `assignee`.',
        body: todoEditInput,
        response: { 200: savedTodoReply },
      },
    },
    async (request) => {
      const { contract_id, todo_id } = request.body;
      await changeActivity(deps, request, contract_id, (activity, context) =>
        editTodo(activity, request.body, context),
      );
      return { contract_id, todo_id };
    },
  );

  api.post(
    '/contract/todo/remove',
    {
      config: { key: 'write' },
      schema: {
        tags,
        summary: 'Remove a to-do. The history keeps it',
        body: todoInput,
        response: { 200: savedTodoReply },
      },
    },
    async (request) => {
      await changeActivity(deps, request, request.body.contract_id, (activity) =>
        removeTodo(activity, request.body),
      );
      return request.body;
    },
  );
}
