import { useState } from 'react';
import type { Task } from '#command-api/daily-work/schemas.ts';
import type { TodoFields } from '#command-api/daily-work/todo-schemas.ts';
import type { CalendarDate } from '#domain/calendar/dates.ts';
import { formatDay } from '#domain/calendar/format.ts';
import type { TodoEdit } from '#domain/daily-work/input.ts';
import { type Address, formatStreet } from '#domain/places/address.ts';
import { failureOf, isUnconfirmed } from '#web/shared/api/failure.ts';
import { newId } from '#web/shared/api/idempotency.ts';
import type { Outcome } from '#web/shared/conflicts/use-merging-save.tsx';
import { describeUndoFailure } from '#web/shared/contract/completion/undo-failure.ts';
import { useLatestAction } from '#web/shared/contract/completion/use-latest-action.ts';
import { useEditTodoMutation, useSnoozeStepMutation } from './todos/api.ts';

/** What a change is made to. On Today it comes with its file's address. */
type Subject = { title: string } | (Address & { title: string });

/** What was changed, and how. */
export interface Made {
  subject: Subject;
  /** What follows the title to say that it is made: `is done`. */
  result: string;
}

/** A change that takes one press, and its opposite. Both can be repeated without harm. */
interface Change extends Made {
  make(): Promise<Outcome>;
  undo(): Promise<Outcome>;
  onSettled?: ((problem: string | undefined) => void) | undefined;
}

export interface QuickChanges {
  /** `onSettled` hears how each one ended, and then a failure is its to show. */
  setDone(
    todos: readonly TodoFields[],
    done: boolean,
    onSettled?: (todo: TodoFields, problem: string | undefined) => void,
  ): Promise<void>;
  handOver(todo: TodoFields, email: string, name: string): Promise<void>;
  snooze(item: TodoFields | Task, until: CalendarDate | null): Promise<void>;
  /** The changes of the latest action. */
  made: Made[];
  undo(): Promise<void>;
  forget(): void;
  problem: string | undefined;
}

export const streetOf = (subject: Subject): string | undefined =>
  'address' in subject ? formatStreet(subject) : undefined;

const nameOf = (subject: Subject): string => [subject.title, streetOf(subject)].filter(Boolean).join(', ');

const problemOf = ({ subject }: Change, error: Outcome): string | undefined =>
  error && `${nameOf(subject)}: ${failureOf(error).message}`;

/** Completing, handing over and snoozing, with Undo. */
export function useQuickChanges(): QuickChanges {
  const [editTodo] = useEditTodoMutation();
  const [snoozeStep] = useSnoozeStepMutation();
  const action = useLatestAction<Change>();
  const [problems, setProblems] = useState<string[]>([]);

  function report(problem: string | undefined): void {
    if (problem) setProblems((all) => [...all, problem]);
  }

  const make = (changes: readonly Change[]): Promise<void> =>
    action.start(async (add) => {
      setProblems([]);
      for (const change of changes) {
        const error = await change.make();
        if (!error) add(change);
        (change.onSettled ?? report)(problemOf(change, error));
      }
    });

  const undo = (): Promise<void> =>
    action.start(async (add, earlier) => {
      setProblems([]);
      for (const change of await earlier) {
        const error = await change.undo();
        report(error && `${nameOf(change.subject)}: ${describeUndoFailure(failureOf(error))}`);
        // An undo that got no answer is worth another try.
        if (error && isUnconfirmed(failureOf(error))) add(change);
      }
    });

  const edit =
    ({ contract_id, todo_id }: TodoFields, changes: Partial<TodoEdit>) =>
    async (): Promise<Outcome> =>
      (await editTodo({ key: newId(), body: { contract_id, todo_id, ...changes } })).error;

  function snoozing(item: TodoFields | Task, snoozed_until: CalendarDate | null): () => Promise<Outcome> {
    if ('todo_id' in item) return edit(item, { snoozed_until });
    const body = { contract_id: item.contract_id, step_id: item.step_id, snoozed_until };
    return async () => (await snoozeStep({ key: newId(), body })).error;
  }

  return {
    setDone: (todos, done, onSettled) =>
      make(
        todos.map((todo) => ({
          subject: todo,
          result: done ? 'is done' : 'is open again',
          make: edit(todo, { done }),
          undo: edit(todo, { done: !done, ...(done && { snoozed_until: todo.snoozed_until }) }),
          onSettled: onSettled && ((problem): void => onSettled(todo, problem)),
        })),
      ),
    handOver(todo, to, name): Promise<void> {
      const from = todo.assignee.email;
      const there = edit(todo, { assignee: to, was: { assignee: from } });
      const back = edit(todo, { assignee: from, was: { assignee: to } });
      return make([{ subject: todo, result: `is now with ${name}`, make: there, undo: back }]);
    },
    snooze(item, until): Promise<void> {
      const result = until ? `is snoozed until ${formatDay(until)}` : 'is back on Today';
      return make([
        { subject: item, result, make: snoozing(item, until), undo: snoozing(item, item.snoozed_until) },
      ]);
    },
    made: action.changes,
    undo,
    forget: () => void make([]),
    problem: problems.join(' ') || undefined,
  };
}
