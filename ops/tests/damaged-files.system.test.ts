import { closeSync, openSync, readdirSync, readFileSync, writeSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { DAMAGED_FILES } from '#event-store/postgres/outage.ts';
import { ensureBuilt } from '../build/build.js';
import { layoutOf } from '../local-postgres/cluster.ts';
import { useLocalPostgres } from '../local-postgres/local-postgres.ts';
import { startCommand } from '../testing/command.ts';
import { startProduct } from '../testing/product.ts';
import { temporaryFolder } from '../testing/temporary-folder.ts';

const PAGE_BYTES = 8192;

test("a bad page in Postgres's files is put into words, and costs no backup", {
  timeout: 300_000,
}, async () => {
  await ensureBuilt();
  const folder = temporaryFolder();
  const backup = join(temporaryFolder(), 'office.tar.gz');
  async function start() {
    const postgres = await useLocalPostgres(folder, () => {});
    onTestFinished(postgres.release);
    const server = await startProduct({ env: { DATABASE_URL: postgres.url }, store: 'postgres' });
    const run = (...args) => startCommand(args, server.env).finished;
    return { server, run, stop: () => server.stop().then(postgres.release) };
  }

  const before = await start();
  const agent = await before.server.user('agent');
  for (let count = 0; count < 40; count++) await agent.createContract();
  expect(await before.run('backup', backup)).toMatchObject({ exitCode: 0 });
  const good = readFileSync(backup);
  // Not the page of the newest event, which can be any: without that one the server does not start, and says why.
  const { rows } = await sql`
    select pg_relation_filepath('events') as path, (ctid::text::point)[0]::int as page from events
    group by page order by max(position) limit 1`.execute(before.server.db);
  await before.stop();
  const file = openSync(join(layoutOf(folder).cluster, rows[0].path), 'r+');
  writeSync(file, 'XXXX', rows[0].page * PAGE_BYTES + 4000);
  closeSync(file);

  const { server, run, stop } = await start();
  onTestFinished(stop);
  for (const command of [['verify'], ['backup', backup], ['rebuild']]) {
    const { exitCode, stderr } = await run(...command);
    expect([exitCode, stderr.trimEnd().split('\n').at(-1)]).toEqual([
      1,
      expect.stringContaining(DAMAGED_FILES),
    ]);
    expect(JSON.stringify((await server.anonymous.get('/health')).body)).toContain(DAMAGED_FILES);
  }
  expect([readdirSync(dirname(backup)), readFileSync(backup).equals(good)]).toEqual([
    ['office.tar.gz'],
    true,
  ]);
});
