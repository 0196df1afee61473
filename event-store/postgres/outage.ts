const NETWORK_CODES = /^(?:ECONN\w+|EPIPE|ETIMEDOUT|EHOSTUNREACH|ENETUNREACH|ENOTFOUND|EAI_AGAIN)$/;

// Postgres's classes for a broken connection (08), exhausted resources (53), a shutdown or timeout (57)
// and a failing disk (58), and its code for a server that has become read-only.
const POSTGRES_CODES = /^(?:(?:08|53|57|58)\w{3}|25006)$/;

// Postgres reports some file errors, such as an exceeded quota, as "internal error". The message may be in
// any language, so they are recognized by the Postgres source file that raised them.
const INTERNAL_ERROR = 'XX000';
const STORAGE_SOURCES = /^(?:md|fd|xlog|slru|buffile)\.c$/;

// The pg driver gives these failures no code.
const DRIVER_MESSAGES =
  /Connection terminated|timeout exceeded when trying to connect|Query read timeout|is not queryable/;

/** Whether a query failed because Postgres is down or overloaded, rather than because of the query. */
export function isOutage(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const code = 'code' in error ? String(error.code) : '';
  if (code === INTERNAL_ERROR) return 'file' in error && STORAGE_SOURCES.test(String(error.file));
  return NETWORK_CODES.test(code) || POSTGRES_CODES.test(code) || DRIVER_MESSAGES.test(error.message);
}

export const DAMAGED_FILES =
  "The database's own files are damaged, which Closing Countdown cannot mend. Restore the last backup into a new database.";

/** Whether Postgres found a page of a table (XX001) or of an index (XX002) corrupt. Trying again does not help. */
export const hasDamagedFiles = (error: unknown): error is Error & { code: 'XX001' | 'XX002' } =>
  error instanceof Error && 'code' in error && /^XX00[12]$/.test(String(error.code));
