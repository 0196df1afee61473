// An error loses its class and fields between threads, so those that the API answers with travel as data.
import type { Refusal } from '#domain/decision.ts';
import { UnreadableStream } from '#event-store/repository.ts';
import { PublicError, RequestRefused } from '#workers/errors.ts';

export type Outcome<Result> =
  | { type: 'done'; result: Result }
  | { type: 'refused'; refusal: Refusal }
  | { type: 'public'; status: number; message: string }
  | { type: 'unreadable'; cause: unknown };

export async function toOutcome<Result>(work: () => Promise<Result>): Promise<Outcome<Result>> {
  try {
    return { type: 'done', result: await work() };
  } catch (error) {
    if (error instanceof RequestRefused) return { type: 'refused', refusal: error.refusal };
    if (error instanceof PublicError) return { type: 'public', status: error.status, message: error.message };
    if (error instanceof UnreadableStream) return { type: 'unreadable', cause: error.cause };
    throw error;
  }
}

export function fromOutcome<Result>(outcome: Outcome<Result>): Result {
  switch (outcome.type) {
    case 'done':
      return outcome.result;
    case 'refused':
      throw new RequestRefused({ ok: false, refusal: outcome.refusal });
    case 'public':
      throw new PublicError(outcome.status, outcome.message);
    case 'unreadable':
      throw new UnreadableStream(outcome.cause);
  }
}
