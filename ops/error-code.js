/**
 * The `code` of a system or Postgres error, such as ENOENT or 57P03.
 * @param {unknown} error
 * @returns {string | undefined}
 */
export function errorCode(error) {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}
