export const MAX_FILE_BYTES = 10 * 1024 * 1024;
export const MAX_ROWS = 10_000;
/** For rows sent as JSON, which the web app sends in small batches. */
export const MAX_SENT_ROWS = 500;

export const FILE_TOO_LARGE =
  'The file is larger than 10 MB. Remove the sheets and columns that you do not need, or split it.';
