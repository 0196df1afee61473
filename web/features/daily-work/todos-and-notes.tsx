import type { ReactNode } from 'react';
import type { ContractRecord } from '#domain/contracts/record.ts';
import { NoteFeed } from './notes/note-feed.tsx';
import classes from './part.module.css';
import { ReadOnlyTodos } from './todos/read-only-todos.tsx';
import { TodoList } from './todos/todo-list.tsx';

/** A broker gets only the notes. */
export function TodosAndNotes({ contract }: { contract: ContractRecord }): ReactNode {
  return (
    <div key={contract.contract_id} className={classes.frame}>
      <div className={classes.parts}>
        {contract.rights.includes('edit') && <TodoList contract={contract} />}
        {contract.read_only_reason && <ReadOnlyTodos contractId={contract.contract_id} />}
        <NoteFeed contract={contract} />
      </div>
    </div>
  );
}
