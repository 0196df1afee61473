import type { SerializedError } from '@reduxjs/toolkit';
import { useState } from 'react';
import { describeWriteFailure, type Failure, failureOf } from './failure.ts';
import { type Keyed, useIdempotency } from './idempotency.ts';

export interface Command<Body> {
  /** Sends the command. Resolves to true if it was stored. */
  dispatch(body: Body): Promise<boolean>;
  busy: boolean;
  problem: string | undefined;
}

/** What the hook of a mutation that serves several routes returns. */
type Mutation<Route> = readonly [
  send: (request: Keyed<unknown> & { route: Route }) => PromiseLike<{ error?: unknown }>,
  state: { isLoading: boolean; error?: Failure | SerializedError | undefined },
];

/** Sends writes to one route, each safe to retry, and words their failures. */
export function useRouteCommand<Route, Body>(
  [send, { isLoading, error }]: Mutation<Route>,
  route: Route,
): Command<Body> {
  const keyed = useIdempotency();
  // Part of the idempotency key, so that repeating a command that succeeded, such as an invitation, sends a new one.
  const [stored, setStored] = useState(0);
  return {
    async dispatch(body): Promise<boolean> {
      const outcome = await send({ route, body, key: keyed([stored, body]).key });
      if (!outcome.error) setStored(stored + 1);
      return !outcome.error;
    },
    busy: isLoading,
    problem: error && describeWriteFailure(failureOf(error)),
  };
}
