import { type DomainEvent, emailOf, type Recorded } from '../../aggregate.ts';
import type { CalendarDate, Instant } from '../../calendar/dates.ts';
import type { Right } from '../rights.ts';

/** A to-do that is due so many calendar days from a step's due date, wherever that moves. */
export interface FollowedStep {
  stepId: string;
  days: number;
}

/** Every event carries the title of its time, so that it can be read alone. */
interface Named {
  todoId: string;
  title: string;
}

/** The plan's to-do that a contract's was made from. */
interface FromPlan extends FollowedStep {
  planId: string;
  planTodoId: string;
  stepTitle: string;
}

export type TodoEvent =
  /** The team has something to do. It has a date, follows a step of its plan, or is undated. */
  | DomainEvent<'TodoAdded', Named & { dueDate: CalendarDate | null; assignee: string; fromPlan?: FromPlan }>
  /** A to-do was reworded. */
  | DomainEvent<'TodoRenamed', Named & { was: string }>
  /** A to-do got a date of its own, or none. It no longer follows a step. */
  | DomainEvent<'TodoRescheduled', Named & { dueDate: CalendarDate | null }>
  /** A to-do was handed to someone on the team. */
  | DomainEvent<'TodoAssigned', Named & { assignee: string }>
  /** A to-do was put aside until a day, or woken (null). Its due date stays. */
  | DomainEvent<'TodoSnoozed', Named & { until: CalendarDate | null }>
  /** A to-do is done. */
  | DomainEvent<'TodoCompleted', Named>
  /** A to-do that was done is open again. */
  | DomainEvent<'TodoReopened', Named>
  /** A to-do is no longer wanted. */
  | DomainEvent<'TodoRemoved', Named>;

export interface Todo {
  id: string;
  title: string;
  dueDate: CalendarDate | null;
  follows: FollowedStep | null;
  /** They may have left the team since: see `holderOf`. */
  assignee: string;
  snoozedUntil: CalendarDate | null;
  addedAt: Instant;
  doneAt: Instant | null;
  /** Who last changed it, if anyone has. */
  changedBy: string | null;
  /** A removed to-do is kept, so that its plan does not add it again. */
  removed: boolean;
  /** `title` is the plan's, whatever it has been reworded as. */
  source: (Pick<FromPlan, 'planId' | 'planTodoId'> & { title: string }) | null;
}

export type Todos = ReadonlyMap<string, Todo>;

export const isTodoEvent = (event: { type: string }): event is TodoEvent => event.type.startsWith('Todo');

/**
 * To-dos are the team's own. A broker is shown every other event of a contract. `rights` are those of the reader's
 * relation, so a team still sees its to-dos on a read-only file.
 */
export function isShownTo(rights: readonly Right[], event: { type: string }): boolean {
  return rights.includes('edit') || !isTodoEvent(event);
}

function changesBy({
  type,
  data,
  recordedAt,
}: Recorded<Exclude<TodoEvent, { type: 'TodoAdded' }>>): Partial<Todo> {
  switch (type) {
    case 'TodoRenamed':
      return { title: data.title };
    case 'TodoRescheduled':
      return { dueDate: data.dueDate, follows: null };
    case 'TodoAssigned':
      return { assignee: data.assignee };
    case 'TodoSnoozed':
      return { snoozedUntil: data.until };
    case 'TodoCompleted':
      return { doneAt: recordedAt, snoozedUntil: null };
    case 'TodoReopened':
      return { doneAt: null };
    case 'TodoRemoved':
      return { removed: true };
    default:
      throw new Error(`This release does not know the activity event ${type satisfies never}.`);
  }
}

export function withTodoEvent(todos: Todos, event: Recorded<TodoEvent>): Todos {
  const id = event.data.todoId;
  if (event.type === 'TodoAdded') {
    const { title, dueDate, assignee, fromPlan } = event.data;
    return new Map(todos).set(id, {
      id,
      title,
      dueDate,
      follows: fromPlan ? { stepId: fromPlan.stepId, days: fromPlan.days } : null,
      assignee,
      snoozedUntil: null,
      addedAt: event.recordedAt,
      doneAt: null,
      changedBy: null,
      removed: false,
      source: fromPlan ? { planId: fromPlan.planId, planTodoId: fromPlan.planTodoId, title } : null,
    });
  }
  const todo = todos.get(id);
  if (!todo) throw new Error(`A to-do cannot begin with ${event.type}.`);
  return new Map(todos).set(id, { ...todo, ...changesBy(event), changedBy: emailOf(event.actor) });
}
