import { refuse } from '#domain/decision.ts';
import { RequestRefused } from '#workers/errors.ts';

export const unreadableFile = (message: string): Error => new RequestRefused(refuse('invalid', message));

export class FileTooLarge extends Error {
  readonly statusCode = 413;
}
