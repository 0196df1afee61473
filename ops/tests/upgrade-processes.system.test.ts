import { join } from 'node:path';
import { sql } from 'kysely';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { hasTable } from '#projections/database.ts';
import { ensureBuilt } from '../build/build.js';
import { startCommand } from '../testing/command.ts';
import { createKeyedDatabase } from '../testing/keyed-database.ts';
import { startProduct } from '../testing/product.ts';
import { temporaryFolder } from '../testing/temporary-folder.ts';
import { outdateViews, storedViews, viewsRebuilt } from '../testing/views.ts';
import { startWriters } from '../testing/writers.ts';

beforeAll(ensureBuilt, 300_000);

const patiently = { timeout: 30_000, interval: 100 };

test.each(['postgres', 'eventstoredb'])(
  'on %s, nothing written during an upgrade is lost, although the worker that rebuilds is killed',
  { timeout: 240_000 },
  async (store) => {
    const { url, db, drop } = await createKeyedDatabase();
    onTestFinished(drop);
    const old = await startProduct({ env: { DATABASE_URL: url, DATA_DIR: temporaryFolder() }, store });
    const agent = await old.user('agent');
    await agent.post('/brokerage', { name: 'Sample Realty' });
    const earlier = await agent.createContract();
    const feed = (await agent.get('/calendar')).body.url;
    await old.stop();
    await outdateViews(db);
    const env = { ...old.env, PORT: new URL(old.url).port };
    const startWorker = () => startCommand(['serve', '--only', 'worker'], env);

    // An API alone takes commands, and a backup can be made, before any view of contracts is there.
    const api = startCommand(['serve', '--only', 'api'], env);
    await api.prints(/is running at/);
    await agent.editContract(earlier, { sale_price: 500_000 });
    expect([(await agent.get('/contracts')).status, (await fetch(feed)).status]).toEqual([503, 503]);
    const backup = await startCommand(['backup', join(temporaryFolder(), 'office.tar.gz')], env).finished;
    expect(backup).toMatchObject({ exitCode: 0 });

    // This lock lets a rebuild fill its copies, and fails its swap.
    const blocker = await db.startTransaction().execute();
    await sql`select from view_versions where name = 'open_tasks' for update`.execute(blocker);
    const doomed = startWorker();
    const writers = startWriters([agent, agent]);
    await doomed.prints(/Building views \[#+\] 100%/);
    const survivor = startWorker();
    await survivor.prints(/The worker is running/);
    expect(await hasTable(db, 'public_rebuild.open_tasks')).toBe(true);
    doomed.signal('SIGKILL');
    await doomed.finished;
    expect((await agent.get('/contracts')).status).toBe(503);
    await blocker.rollback().execute();

    await viewsRebuilt(db);
    const atSwap = writers.writes();
    await expect.poll(writers.writes, patiently).toBeGreaterThan(atSwap + 8);
    const written = [earlier, ...(await writers.stop()).keys()];
    const health = async () => (await agent.get('/health')).body;
    await expect.poll(async () => (await health()).views[0].lag, patiently).toBe(0);
    expect(await health()).toMatchObject({ status: 'ok', rebuilding: [] });
    const { Items } = (await agent.get('/contracts', { limit: 1000 })).body;
    expect(Items.map(({ contract_id }) => contract_id).sort()).toEqual(written.sort());

    survivor.signal('SIGTERM');
    const { exitCode, stderr } = await survivor.finished;
    expect([exitCode, stderr]).toEqual([0, expect.not.stringMatching(/"level":50/)]);
    const upgraded = await storedViews(db);
    expect(await startCommand(['rebuild'], env).finished).toMatchObject({ exitCode: 0 });
    expect(await storedViews(db)).toEqual(upgraded);
    const { rows: leftOver } = await sql`select from pg_namespace where nspname like 'public\\_%'`.execute(
      db,
    );
    expect(leftOver).toEqual([]);
  },
);
