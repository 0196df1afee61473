import { refuse } from '#domain/decision.ts';
import { PublicError, RequestRefused } from '#workers/errors.ts';

export const unreadableFile = (message: string): Error => new RequestRefused(refuse('invalid', message));

export class FileTooLarge extends PublicError {
  constructor(message: string) {
    super(413, message);
  }
}
