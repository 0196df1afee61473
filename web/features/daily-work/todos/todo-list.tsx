import { type ReactNode, useId, useRef, useState } from 'react';
import type { ContractTodo } from '#command-api/daily-work/todo-schemas.ts';
import { todayAt } from '#domain/calendar/wall-clock.ts';
import type { ContractRecord } from '#domain/contracts/record.ts';
import { displayNames } from '#domain/identity/display-name.ts';
import { failureOf } from '#web/shared/api/failure.ts';
import { browserZone } from '#web/shared/ui/browser-zone.ts';
import { Notice } from '#web/shared/ui/notice.tsx';
import { QuietButton } from '#web/shared/ui/quiet-button.tsx';
import { LoadFailure, Loading } from '#web/shared/ui/states.tsx';
import { useNow } from '#web/shared/ui/use-now.ts';
import part from '../part.module.css';
import { useQuickChanges } from '../use-quick-changes.ts';
import { AddTodo } from './add-todo.tsx';
import { useContractTeamQuery, useContractTodosQuery } from './api.ts';
import { EditTodo } from './edit-todo.tsx';
import { TodoRow } from './todo-row.tsx';
import classes from './todos.module.css';

const byDueDate = (one: ContractTodo, other: ContractTodo): number =>
  (one.due_date ?? 'never').localeCompare(other.due_date ?? 'never');

/** A contract's to-dos, for its team. */
export function TodoList({ contract: { contract_id, time_zone } }: { contract: ContractRecord }): ReactNode {
  const heading = useId();
  const section = useRef<HTMLElement>(null);
  const now = useNow();
  const { data: todos, error, isFetching, refetch } = useContractTodosQuery(contract_id);
  const { data: team = [] } = useContractTeamQuery(contract_id);
  const changes = useQuickChanges();
  const [editing, setEditing] = useState<ContractTodo>();
  // What is ticked during a visit stays in its place, so that it can be unticked.
  const [seenOpen] = useState(() => new Set<string>());
  const [showsDone, setShowsDone] = useState(false);

  const stored = todos ?? [];
  for (const { todo_id, done_at } of stored) if (!done_at) seenOpen.add(todo_id);
  const current = stored.filter(({ todo_id }) => seenOpen.has(todo_id)).sort(byDueDate);
  const earlier = stored.filter(({ todo_id }) => !seenOpen.has(todo_id)).reverse();
  // Someone else may remove the one that is being edited, and what was typed must stay.
  const removed = editing && !stored.some(({ todo_id }) => todo_id === editing.todo_id) ? [editing] : [];
  const nameOf = displayNames([
    ...team,
    ...stored.flatMap(({ assignee, left_by }) => [assignee, left_by ?? assignee]),
  ]);

  function stopEditing({ todo_id }: ContractTodo): void {
    setEditing(undefined);
    setTimeout(() => section.current?.querySelector<HTMLElement>(`[data-todo="${todo_id}"] button`)?.focus());
  }

  return (
    <section ref={section} className={part.part} aria-labelledby={heading}>
      <div className={part.head}>
        <h2 id={heading}>To-dos</h2>
        <span>Only your team sees these</span>
      </div>
      <AddTodo contract_id={contract_id} team={team} />
      {changes.problem && <Notice kind="error">{changes.problem}</Notice>}
      {error && !isFetching && <LoadFailure message={failureOf(error).message} retry={refetch} />}
      {!todos && !error && <Loading />}
      {todos?.length === 0 && (
        <p className={part.empty}>
          Nothing to do yet. A to-do shows on Today and never keeps the contract open.
        </p>
      )}
      <ul className={classes.todos}>
        {[...current, ...removed, ...(showsDone ? earlier : [])].map((todo) => (
          <li
            key={todo.todo_id}
            className={todo.todo_id === editing?.todo_id ? classes.editing : classes.todo}
            data-todo={todo.todo_id}
            data-done={todo.done_at !== null}
          >
            {todo.todo_id === editing?.todo_id ? (
              <EditTodo todo={editing} team={team} onClose={() => stopEditing(todo)} />
            ) : (
              <TodoRow
                todo={todo}
                today={todayAt(now, time_zone)}
                readersToday={todayAt(now, browserZone())}
                nameOf={nameOf}
                changes={changes}
                // Opening a second editor would drop what the first one holds.
                onEdit={() =>
                  editing
                    ? section.current?.querySelector<HTMLElement>('li form input')?.focus()
                    : setEditing(todo)
                }
              />
            )}
          </li>
        ))}
      </ul>
      {earlier.length > 0 && (
        <QuietButton className={part.more} aria-expanded={showsDone} onClick={() => setShowsDone(!showsDone)}>
          {showsDone ? 'Hide' : 'Show'} {earlier.length} done
        </QuietButton>
      )}
    </section>
  );
}
