import { TOO_LARGE } from '#domain/contracts/document.ts';
import { PublicError } from '../errors.ts';

class DocumentFault extends PublicError {}

export class TooLarge extends DocumentFault {
  constructor() {
    super(413, `${TOO_LARGE} Nothing was saved.`);
  }
}

export class CutOff extends DocumentFault {
  constructor(cause: unknown) {
    super(400, 'The upload was cut off before its end. Nothing was saved.', cause);
  }
}

export class DiskNearlyFull extends DocumentFault {
  constructor() {
    super(507, "The server's disk is nearly full, so nothing was saved. Tell whoever runs this server.");
  }
}

export class StorageUnavailable extends DocumentFault {
  constructor(cause: unknown) {
    super(503, 'The document store is not available just now. Please try again in a moment.', cause);
  }
}

export class ContentDamaged extends DocumentFault {
  constructor(state: 'is missing or cannot be read' | 'has been altered') {
    super(
      500,
      `The stored copy of this document ${state}. Uploading the same file again mends it. Ask whoever runs this server to check the others with the verify command.`,
    );
  }
}
