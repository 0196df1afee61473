import { describeWriteFailure, failureOf } from '#web/shared/api/failure.ts';
import { useIdempotency } from '#web/shared/api/idempotency.ts';
import { type Rulings, useRuleMutation } from './api.ts';

export interface Ruling<Body> {
  /** Resolves to true if it was stored. */
  send(body: Body): Promise<boolean>;
  busy: boolean;
  problem: string | undefined;
}

export function useRuling<Path extends keyof Rulings>(path: Path): Ruling<Rulings[Path]> {
  const [rule, { isLoading, error }] = useRuleMutation();
  const keyed = useIdempotency();
  return {
    send: async (body) => !(await rule({ path, ...keyed(body) })).error,
    busy: isLoading,
    problem: error && describeWriteFailure(failureOf(error)),
  };
}
