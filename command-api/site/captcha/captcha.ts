import { PublicError } from '#workers/errors.ts';
import type { Api } from '../../http/api.ts';

/** A check that a person, or at least some work, stands behind a public form. */
export interface Captcha {
  registerRoutes?(api: Api): void;
  /**
   * Gives the id of the puzzle that the token solves, or null. The id is the same however the answer is
   * written, and the caller stores it so that it works once. Throws `CaptchaUnavailable`.
   */
  solvedPuzzle(token: string): Promise<string | null>;
}

/** The answer cannot be checked, so it is neither right nor wrong. */
export class CaptchaUnavailable extends PublicError {
  constructor(cause: unknown) {
    super(503, 'The CAPTCHA could not be checked just now. Please try again in a moment.', cause);
  }
}
