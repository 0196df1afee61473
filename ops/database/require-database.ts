import type pg from 'pg';
import { SetupError } from '../setup-error.ts';

const OLDEST_VERSION = 15;

interface Facts {
  version: number;
  encoding: string;
  writable: boolean | null;
}

const UNTRUSTED = /^(DEPTH_ZERO_SELF_SIGNED|SELF_SIGNED_CERT|UNABLE_TO_(VERIFY_LEAF|GET_ISSUER))/;

/** The text is printed after the database's name. */
function explain({ code = '', message, path }: NodeJS.ErrnoException): string {
  if (UNTRUSTED.test(code)) {
    return "has a certificate from an authority that this machine does not know. Get that authority's certificate from the database's host, and name its file in DATABASE_URL: sslrootcert=/path/to/ca.pem.";
  }
  if (code === 'ERR_TLS_CERT_ALTNAME_INVALID')
    return "has a certificate for another name. Use the certificate's host name in DATABASE_URL.";
  if (code.startsWith('CERT_')) return `has a certificate that is not valid: ${message}.`;
  if (path) return `cannot be used, since the file ${path}, which DATABASE_URL names, cannot be read.`;
  if (code === 'ENOENT')
    return `cannot be reached: nothing is listening there (${message}). Check that it is running, and check DATABASE_URL.`;
  if (code === 'ECONNREFUSED')
    return 'cannot be reached: nothing is listening there. Check that it is running, and check DATABASE_URL.';
  if (message.includes('client password must be')) return 'wants a password, and DATABASE_URL has none.';
  // Postgres's own codes for a refused login, and for a database that does not exist.
  if (/^(28|3D)/.test(code) || /SSL|SASL/.test(message))
    return `refused the connection: ${message}. Check DATABASE_URL.`;
  return `cannot be reached: ${message || code}. Check that it is running, and check DATABASE_URL.`;
}

async function factsOf(pool: pg.Pool): Promise<Facts[]> {
  const { rows } =
    await pool.query<Facts>(`select current_setting('server_version_num')::int / 10000 as version,
    current_setting('server_encoding') as encoding, has_schema_privilege(current_schema(), 'create') as writable`);
  return rows;
}

/** Throws a readable error if the database is unusable, before anything is written to it. */
export async function requireDatabase(pool: pg.Pool, url: string): Promise<void> {
  // A Postgres URL with a user and a Unix socket is not a standard URL.
  const name = `The database at ${URL.parse(url)?.host || 'the local socket'}`;
  const rows = await factsOf(pool).catch((error: NodeJS.ErrnoException) => {
    throw new SetupError(`${name} ${explain(error)}`);
  });
  for (const { version, encoding, writable } of rows) {
    if (version < OLDEST_VERSION)
      throw new SetupError(`${name} is PostgreSQL ${version}, and ${OLDEST_VERSION} or later is needed.`);
    if (encoding !== 'UTF8')
      throw new SetupError(`${name} has the encoding ${encoding}, and UTF8 is needed to hold every name.`);
    if (!writable)
      throw new SetupError(`${name} does not let this user create tables. Make the user its owner.`);
  }
}
