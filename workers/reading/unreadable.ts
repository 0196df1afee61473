import { PublicError } from '../errors.ts';

/** A file that cannot be read. The message names the cause. */
export class Unreadable extends PublicError {
  constructor(message: string, cause?: unknown) {
    super(400, message, cause);
  }
}

/** The file's pages could be read, and hold something else than what was looked for. */
export class OtherPaper extends Unreadable {}
