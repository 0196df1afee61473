import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { layoutOf } from '../../local-postgres/cluster.ts';
import { useLocalPostgres } from '../../local-postgres/local-postgres.ts';
import { findPostmaster } from '../../local-postgres/postmaster.ts';
import { memoryFolder } from '../memory-folder.ts';
import { newDatabaseName, onServer } from '../postgres-server.ts';

/** Gives the test run one temporary folder, and one private Postgres unless TEST_DATABASE_URL names a server. */
export default async function setUp() {
  // Several projects ask for this, and the first one does it for all.
  if (process.env.TEST_TEMPLATE_DATABASE) return undefined;
  const template = newDatabaseName();
  process.env.TEST_TEMPLATE_DATABASE = template;

  // Every database and data folder of the run is thrown away, and flushing them to a disk takes long.
  const parent = (!process.env.TMPDIR && memoryFolder()) || tmpdir();
  const folder = mkdtempSync(join(parent, 'closing-countdown-tests-'));
  // Under root, Postgres runs as another user.
  chmodSync(folder, 0o755);
  process.env.TMPDIR = folder;

  // On Ctrl-C Vitest exits without tearing down. Under npm the signal comes more than once, and a repeat
  // that found no listener would end the process before even this could run.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});
  process.once('exit', () => {
    const server = findPostmaster(layoutOf(folder));
    if (server) process.kill(server.pid, 'SIGQUIT');
    rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
  });

  if (process.env.TEST_DATABASE_URL)
    return () => onServer((server) => server.query(`drop database if exists ${template}`));
  const postgres = await useLocalPostgres(folder, console.error);
  process.env.TEST_DATABASE_URL = postgres.url;
  return postgres.release;
}
