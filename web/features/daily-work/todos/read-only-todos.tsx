import { Checkbox } from '@mantine/core';
import { type ReactNode, useId } from 'react';
import { formatDate } from '#domain/calendar/format.ts';
import { failureOf } from '#web/shared/api/failure.ts';
import { LoadFailure, Loading } from '#web/shared/ui/states.tsx';
import part from '../part.module.css';
import { useContractTodosQuery } from './api.ts';
import classes from './todos.module.css';

/** The to-dos of a file that its team can no longer change. */
export function ReadOnlyTodos({ contractId }: { contractId: string }): ReactNode {
  const heading = useId();
  const { data: todos, error, isFetching, refetch } = useContractTodosQuery(contractId);
  return (
    <section className={part.part} aria-labelledby={heading}>
      <div className={part.head}>
        <h2 id={heading}>To-dos</h2>
        <span>Only your team sees these</span>
      </div>
      {error && !isFetching && <LoadFailure message={failureOf(error).message} retry={refetch} />}
      {!todos && !error && <Loading />}
      {todos?.length === 0 && <p className={part.empty}>This file has no to-dos.</p>}
      <ul className={classes.todos}>
        {todos?.map(({ todo_id, title, due_date, done_at }) => (
          <li key={todo_id} className={classes.todo}>
            <Checkbox
              className={classes.tick}
              size="xs"
              radius="xl"
              aria-label={`Done: ${title}`}
              checked={done_at !== null}
              disabled
            />
            <div className={classes.what}>
              {title}
              {due_date && <small>Due {formatDate(due_date)}</small>}
            </div>
          </li>
        ))}
      </ul>
    </section>
  );
}
