import type { Aggregate, DomainEvent } from '#domain/aggregate.ts';

export interface ViewAggregate<State> extends Aggregate<State, DomainEvent> {
  /** Another aggregate that this one folds as part of its own state, and that need not be folded twice. */
  holds?: { aggregate: Aggregate<unknown, DomainEvent>; stateIn(state: State): unknown };
}

/**
 * A table whose rows are a pure function of each stream's folded state. The projector writes the difference
 * between the rows before and after a batch, so a view cannot drift from a fresh fold of the log.
 * `rowsOf` never reads the clock: what depends on today is decided in the query.
 */
export interface View<State = unknown, Row extends object = object> {
  /** The table's name. */
  name: string;
  /** Raise it with any change to `schema` or `rowsOf`: the view then rebuilds at the next start. */
  version: number;
  /** Creates the table and its indexes. */
  schema: string;
  /** The columns of the primary key. No two streams may give the same key. */
  key: readonly string[];
  aggregate: ViewAggregate<State>;
  /** New events alone say which rows to write, and none is ever removed. So the projector keeps no state for it. */
  stateless?: true;
  rowsOf(state: State, id: string): Row[];
}

/** Use as the category of a view's aggregate to fold every stream in the log. */
export const EVERY_CATEGORY = '*';

export function follows({ aggregate }: View, category: string): boolean {
  return aggregate.category === category || aggregate.category === EVERY_CATEGORY;
}

/**
 * An altered event can fold into a state that Postgres accepts but that breaks every list or digest including
 * it. So one view per kind of stream validates the state and throws. The projector, a rebuild and a
 * repository's load all compute that view, so they agree on which streams to set aside.
 */
export function checked<State, Row extends object>(
  view: View<State, Row>,
  check: (state: NonNullable<State>) => void,
): View<State, Row> {
  return {
    ...view,
    rowsOf(state, id): Row[] {
      if (state) check(state);
      return view.rowsOf(state, id);
    },
  };
}
