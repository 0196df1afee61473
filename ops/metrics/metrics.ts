import type { FastifyInstance } from 'fastify';
import { sql } from 'kysely';
import type pg from 'pg';
import { Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { Dependencies } from '#command-api/dependencies.ts';
import { viewsAway } from '#projections/runner/checkpoint.ts';
import type { Job } from '#projections/runner/job.ts';
import { measureLag } from '#projections/runner/lag.ts';
import { countSetAside } from '#projections/runner/set-aside/set-aside.ts';
import { knownFaults } from '#workers/history/last-verification.ts';
import { lastBackupTime } from '../backup/daily.ts';

const PREFIX = 'closing_countdown_';

export interface Metrics {
  registry: Registry;
  timeRequests(app: FastifyInstance): void;
  countFailures(job: Job): Job;
  /** Measures the stores, and returns all metrics in Prometheus's text format, even during an outage. */
  scrape(projector: { leading: boolean }): Promise<string>;
}

type Sources = Pick<Dependencies, 'db' | 'store' | 'clock'> & { pool: pg.Pool };

/** Labels never contain user data: a route is labelled by its pattern, not by the requested URL. */
export function createMetrics(
  { db, store, clock, pool }: Sources,
  backupFolder: string | undefined,
): Metrics {
  const registry = new Registry();
  const about = (name: string, help: string): { name: string; help: string; registers: Registry[] } => ({
    name: PREFIX + name,
    help,
    registers: [registry],
  });

  const requests = new Histogram({
    ...about('http_request_duration_seconds', 'Time to answer a request'),
    labelNames: ['method', 'route', 'status'],
    buckets: [0.005, 0.025, 0.1, 0.25, 1, 2.5, 10],
  });
  const jobFailures = new Counter({
    ...about('job_failures_total', 'Failed runs of a job'),
    labelNames: ['name'],
  });
  const connections = new Gauge({ ...about('database_connections', 'The pool'), labelNames: ['state'] });
  const up = new Gauge(about('stores_up', '1 if Postgres and the log answered this scrape'));
  const leading = new Gauge(about('projector_leading', '1 if this process is the one that projects'));
  const lagEvents = new Gauge(about('view_lag_events', 'Events that the views lack, counted up to 1,000'));
  const lagSeconds = new Gauge(about('view_lag_seconds', 'Age of the oldest event that the views lack'));
  const rebuilding = new Gauge(about('views_rebuilding', 'Views that an upgrade has yet to rebuild'));
  const mailWaiting = new Gauge(about('mail_waiting', 'Mail that is queued and not yet sent'));
  const mailAge = new Gauge(about('mail_waiting_seconds', 'Age of the oldest waiting mail'));
  const setAside = new Gauge(about('streams_set_aside', 'Streams that cannot be read'));
  const verifyFaults = new Gauge(about('verify_faults', 'Faults found since the last clean verify'));
  const lastBackup =
    backupFolder &&
    new Gauge(about('last_backup_timestamp_seconds', 'When the newest daily backup was made, or 0'));

  async function measureStores(): Promise<void> {
    const lag = await measureLag(db, store, clock());
    lagEvents.set(lag.events);
    lagSeconds.set(lag.seconds);
    rebuilding.set((await viewsAway(db)).length);
    const { rows } = await sql<{ count: number; seconds: number }>`
      select count(*)::int, coalesce(extract(epoch from now() - min(queued_at)), 0)::float as seconds
      from mail_outbox where not finished and outcome is null`.execute(db);
    mailWaiting.set(rows[0]?.count ?? 0);
    mailAge.set(rows[0]?.seconds ?? 0);
    setAside.set((await countSetAside(db)).reduce((sum, { count }) => sum + count, 0));
    verifyFaults.set((await knownFaults(db)).faults);
    if (!lastBackup) return;
    // A folder that cannot be read holds no backup that could be relied on.
    const madeAt = await lastBackupTime(store, backupFolder).catch(() => undefined);
    lastBackup.set(Number(madeAt ?? 0) / 1000);
  }

  return {
    registry,
    timeRequests(app): void {
      app.addHook('onResponse', ({ method, routeOptions }, { statusCode, elapsedTime }, done) => {
        requests.observe(
          { method, route: routeOptions.url ?? 'other', status: statusCode },
          elapsedTime / 1000,
        );
        done();
      });
    },
    countFailures(job): Job {
      const failures = jobFailures.labels(job.name);
      failures.inc(0);
      return {
        ...job,
        run: (stopping) =>
          job.run(stopping).catch((error: unknown) => {
            failures.inc();
            throw error;
          }),
      };
    },
    async scrape(projector): Promise<string> {
      leading.set(Number(projector.leading));
      connections.set({ state: 'busy' }, pool.totalCount - pool.idleCount);
      connections.set({ state: 'idle' }, pool.idleCount);
      connections.set({ state: 'awaited' }, pool.waitingCount);
      await measureStores().then(
        () => up.set(1),
        () => up.set(0),
      );
      return registry.metrics();
    },
  };
}
