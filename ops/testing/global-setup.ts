import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { layoutOf } from '../local-postgres/cluster.ts';
import { useLocalPostgres } from '../local-postgres/local-postgres.ts';
import { findPostmaster } from '../local-postgres/postmaster.ts';
import { memoryFolder } from './memory-folder.ts';

/** Gives the test run one private Postgres, unless TEST_DATABASE_URL names a server. */
export default async function setUp() {
  // Every database and data folder of the run is thrown away, and flushing them to a disk takes long.
  const inMemory = memoryFolder();
  if (inMemory) process.env.TMPDIR ??= inMemory;

  if (process.env.TEST_DATABASE_URL) return undefined;
  const dataDir = mkdtempSync(join(tmpdir(), 'closing-countdown-tests-'));

  // On Ctrl-C Vitest exits without tearing down. Under npm the signal comes more than once, and a repeat
  // that found no listener would end the process before even this could run.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});
  process.once('exit', () => {
    const server = findPostmaster(layoutOf(dataDir));
    if (server) process.kill(server.pid, 'SIGQUIT');
    rmSync(dataDir, { recursive: true, force: true, maxRetries: 10 });
  });

  const postgres = await useLocalPostgres(dataDir, console.error);
  process.env.TEST_DATABASE_URL = postgres.url;
  return postgres.release;
}
