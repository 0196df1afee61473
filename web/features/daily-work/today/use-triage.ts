import { useCallbackRef } from '@mantine/hooks';
import { useMemo, useState } from 'react';
import { useDispatch, useSelector } from 'react-redux';
import { formatStreet } from '#domain/places/address.ts';
import { began, selectHidden, settled } from '#web/shared/contract/completion/finishing.ts';
import {
  type Completing,
  keyOf,
  type OpenStep,
  useCompletion,
} from '#web/shared/contract/completion/use-completion.ts';
import { type Made, type QuickChanges, streetOf, useQuickChanges } from '../use-quick-changes.ts';
import type { File, Item } from './items.ts';

export interface Triage {
  /** What rows can ask for. It is the same object at every render. */
  ofRows: {
    finish(items: readonly Item[]): void;
    /** Each of these starts a new action, so that Undo takes back only the latest. */
    changes: Pick<QuickChanges, 'snooze' | 'handOver'>;
    note(file: File | undefined): void;
  };
  completing: Completing;
  /** The file whose note is being written. */
  noting: File | undefined;
  noted(): void;
  /** What the latest action did. */
  status: string | undefined;
  problem: string | undefined;
  undo: (() => void) | undefined;
  /** Clears the status and the problem. */
  dismiss(): void;
}

const MOST_STREETS = 3;

/** Always says where, since many files have a step of the same name. */
function confirmationOf(made: readonly Made[], noun: string): string | undefined {
  const [first] = made;
  if (!first) return undefined;
  const streets = [...new Set(made.flatMap(({ subject }) => streetOf(subject) ?? []))];
  const where =
    streets.length > MOST_STREETS
      ? `${streets.length} addresses`
      : new Intl.ListFormat('en-US').format(streets);
  return made.length > 1
    ? `${made.length} ${noun} at ${where} are done`
    : `“${first.subject.title}” at ${where} ${first.result}`;
}

/** Nothing is called done before the server has said so. */
const savingWords = ([first, ...others]: readonly Item[]): string =>
  first && others.length === 0
    ? `Saving “${first.title}” at ${formatStreet(first.source)}…`
    : `Saving ${others.length + 1} items…`;

/** A step that asks for its day stays until the answer is saved. */
const leavesAtOnce = ({ kind, source }: Item): boolean =>
  kind === 'todo' || (kind !== 'appointment' && !source.asks_day);

/** What can be done to Today's rows, be they steps or to-dos, with one status and one Undo. */
export function useTriage(): Triage {
  const completing = useCompletion();
  const quick = useQuickChanges();
  const [noting, note] = useState<File>();
  const [noted, setNoted] = useState<string>();
  /** The rows that the latest action took off the list. */
  const [taken, setTaken] = useState<readonly Item[]>([]);
  const hidden = useSelector(selectHidden);
  const dispatch = useDispatch();

  function startAfresh(): void {
    completing.complete([]);
    quick.forget();
    setNoted(undefined);
    setTaken([]);
  }

  const made = [...completing.done.map(({ task }) => ({ subject: task, result: 'is done' })), ...quick.made];
  const isSaving = taken.some(({ key }) => hidden[key]?.stage === 'saving');
  const canUndo = made.length > 0 || isSaving;

  function settleStep(task: OpenStep, problem?: string): void {
    dispatch(settled({ key: keyOf(task), list: 'tasks', problem }));
  }

  const finish = useCallbackRef((items: readonly Item[]): void => {
    setNoted(undefined);
    const leaving = items.filter(leavesAtOnce);
    setTaken(leaving);
    dispatch(began(leaving.map(({ key, kind }) => ({ key, list: kind === 'todo' ? 'todos' : 'tasks' }))));
    completing.complete(
      items.flatMap(({ kind, source }) => (kind === 'deadline' || kind === 'target' ? source : [])),
      settleStep,
    );
    quick.setDone(
      items.flatMap(({ kind, source }) => (kind === 'todo' ? source : [])),
      true,
      ({ todo_id }, problem) => dispatch(settled({ key: todo_id, list: 'todos', problem })),
    );
  });
  const snooze = useCallbackRef((...change: Parameters<QuickChanges['snooze']>) => {
    startAfresh();
    return quick.snooze(...change);
  });
  const handOver = useCallbackRef((...change: Parameters<QuickChanges['handOver']>) => {
    startAfresh();
    return quick.handOver(...change);
  });
  const ofRows = useMemo(() => ({ finish, changes: { snooze, handOver }, note }), [finish, snooze, handOver]);

  return {
    ofRows,
    completing: {
      ...completing,
      async answer(completion): ReturnType<Completing['answer']> {
        const failure = await completing.answer(completion);
        if (!failure) settleStep(completion.task);
        return failure;
      },
    },
    dismiss: startAfresh,
    noting,
    noted(): void {
      startAfresh();
      setNoted(noting && `Your note on ${formatStreet(noting)} is saved`);
      note(undefined);
    },
    status: isSaving
      ? savingWords(taken)
      : (confirmationOf(made, quick.made.length === 0 ? 'steps' : 'items') ?? noted),
    problem: [completing.problem, quick.problem].filter(Boolean).join(' ') || undefined,
    undo: canUndo
      ? (): void => {
          setTaken([]);
          completing.undo();
          quick.undo();
        }
      : undefined,
  };
}
