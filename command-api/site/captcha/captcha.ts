import { PublicError } from '#workers/errors.ts';
import type { Api } from '../../http/api.ts';

/** Checks that a public form was sent by a person, or at least cost some computation. */
export interface Captcha {
  registerRoutes?(api: Api): void;
  /**
   * Returns the id of the puzzle that the token solves, or null. The id does not depend on the token's
   * encoding, and the caller stores it to prevent reuse. Throws `CaptchaUnavailable`.
   */
  solvedPuzzle(token: string): Promise<string | null>;
}

export class CaptchaUnavailable extends PublicError {
  constructor(cause: unknown) {
    super(503, 'The CAPTCHA could not be checked just now. Please try again in a moment.', cause);
  }
}
