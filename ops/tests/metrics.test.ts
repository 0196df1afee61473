import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { queueMail } from '#workers/outbox/outbox.ts';
import { startProduct } from '../testing/product.ts';

let app;
beforeAll(async () => {
  app = await startProduct({ env: { METRICS_PORT: '0', BACKUPS: 'on', TRUST_PROXY: 'loopback' } });
});
afterAll(() => app.stop());

const scrape = async () => (await fetch(`${app.metricsUrl}/metrics`)).text();

test('metrics count requests by route, and hold nothing of a user', async () => {
  const agent = await app.user('agent');
  const id = await agent.createContract();
  await agent.readContract(id);
  await agent.get(`/no-such-route/${id}`);
  await queueMail(app.db, { key: 'waiting', kind: 'not-yet-sent', to: agent.email, details: {} });

  const text = await scrape();
  expect(text.replaceAll('closing_countdown_', '').split('\n')).toEqual(
    expect.arrayContaining([
      'http_request_duration_seconds_count{method="POST",route="/api/contract",status="201"} 1',
      'stores_up 1',
      'projector_leading 1',
      'view_lag_events 0',
      'mail_waiting 1',
      'last_backup_timestamp_seconds 0',
      'job_failures_total{name="daily-backup"} 0',
    ]),
  );
  expect(text).toContain('process_resident_memory_bytes');
  expect(text).not.toMatch(new RegExp(`${id}|example\\.com`));
});

test('they are on loopback, and not on the public port', async () => {
  expect(new URL(app.metricsUrl).hostname).toBe('127.0.0.1');
  for (const path of ['/metrics', '/api/metrics']) {
    expect(await (await fetch(app.url + path)).text()).not.toContain('closing_countdown_');
  }
});

test('a taken metrics port is named', async () => {
  const env = { DATABASE_URL: app.settings.databaseUrl, METRICS_PORT: new URL(app.metricsUrl).port };
  await expect(startProduct({ env })).rejects.toThrow('set METRICS_PORT to another');
});

test("a request's id is in its reply and its log line, and is the proxy's only behind one", async () => {
  const direct = await startProduct({ env: { DATABASE_URL: app.settings.databaseUrl } });
  onTestFinished(direct.stop);
  const idFrom = async ({ anonymous }, id) =>
    (await anonymous.call('GET', '/config', undefined, { 'x-request-id': id })).headers.get('x-request-id');

  expect(direct.metricsUrl).toBeUndefined();
  expect(await idFrom(direct, 'from-the-proxy')).toMatch(/^[\da-f-]{36}$/);
  expect(await idFrom(app, '"not" an id')).toMatch(/^[\da-f-]{36}$/);
  expect(await idFrom(app, 'from-the-proxy')).toBe('from-the-proxy');
  await expect.poll(() => app.log.join()).toContain('"reqId":"from-the-proxy"');
});
