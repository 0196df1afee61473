import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { fold } from '#domain/aggregate.ts';
import { contractAggregate } from '#domain/contracts/evolve.ts';
import { arbitraryEdit } from '#domain/contracts/testing/arbitrary-edits.ts';
import { factsOf, outcomeOf } from '#domain/reports/facts.ts';
import { reportOf } from '#domain/reports/report.ts';
import { rebuildViews } from '#projections/runner/rebuild.ts';
import { startProduct } from '../testing/product.ts';
import { VIEWS } from '../wiring/schema.ts';

const START = Date.parse('2027-03-10T19:00:00Z');
const instantOf = (second) => new Date(START + second * 1000).toISOString();

const command = fc.oneof(
  { weight: 8, arbitrary: arbitraryEdit.map((edit) => ['PATCH', '/contract', edit]) },
  {
    weight: 2,
    arbitrary: fc
      .constantFrom('2027-04-20', '2027-06-01')
      .map((closing_date) => [
        'POST',
        '/contract/amendment',
        { closing_date, signed_on: '2027-06-01', reason: 'Late' },
      ]),
  },
  fc
    .constantFrom('inspection', 'title')
    .map((reason) => [
      'POST',
      '/contract/cancel',
      { reason, earnest_money: 'buyer', cancelled_on: '2027-05-10' },
    ]),
  fc.constant(['POST', '/contract/reinstate', {}]),
  fc.constant(['PATCH', '/contract/archive', {}]),
  fc.constant(['POST', '/contract/restore', {}]),
);

/** The report that a plain fold of each stream up to an instant gives, with no view involved. */
function foldedReport(streams, asOf, belongs, period) {
  const contracts = streams
    .map((events) =>
      fold(
        contractAggregate,
        events.filter(({ recordedAt }) => recordedAt <= asOf),
      ),
    )
    .filter((contract) => contract && !contract.archive && belongs(contract));
  const tallies = contracts.flatMap(({ agent, steps }) =>
    steps
      .flatMap((step) => outcomeOf(step) ?? [])
      .filter(({ completed_on }) => completed_on >= period.from && completed_on <= period.to)
      .map(({ title, on_time }) => ({
        agent_email: agent.email,
        title,
        completed: 1,
        on_time: Number(on_time),
      })),
  );
  // These contracts have no documents. Reviews are counted in supervision-reports.test.ts.
  const deals = contracts.map((contract) => ({ ...factsOf(contract), reviews: [] }));
  return reportOf(deals, tallies, { ...period, at: asOf });
}

describe.each(['postgres', 'eventstoredb'])('reports on %s', (store) => {
  let server;
  let broker;
  let agent;
  let second = 0;
  const ids = [];

  beforeAll(async () => {
    server = await startProduct({ store, clock: () => instantOf(second) });
    [broker, agent] = [await server.user('broker'), await server.user('agent')];
    const { brokerage_id } = (await broker.post('/brokerage', { name: 'Sample Realty' })).body;
    await broker.post('/brokerage/invite', { email: agent.email });
    await agent.post('/brokerage/join', { brokerage_id });

    // Some commands share an instant, since the clock moves on only for every other one.
    for (const [index, [pick, [method, path, body]]] of fc
      .sample(fc.tuple(fc.nat(), command), { seed: 7, numRuns: 120 })
      .entries()) {
      second += index % 2;
      if (index % 12 === 0)
        ids.push(await agent.createContract({ sale_price: 1000 + index, address: `=${index} Sample Rd` }));
      const contract_id = ids[pick % ids.length];
      const { version } = await server.product.deps.contracts.load(contract_id);
      expect((await agent.call(method, path, { contract_id, version, ...body })).status).toBeLessThan(500);
    }
    second += 1;
    await broker.post('/contract/reassign', { contract_id: ids[0], agent_email: broker.email });
    await broker.post('/contract/release', { contract_id: ids[1] });
  }, 120_000);
  afterAll(() => server.stop());

  test('as of any instant, each equals a fold of the log up to then, before and after a rebuild', async () => {
    const { db, store: log, contracts } = server.product.deps;
    const streams = await Promise.all(ids.map((id) => contracts.events(id)));
    const moment = fc
      .tuple(fc.integer({ min: -1, max: second }), fc.constantFrom(0, -0.001))
      .map(([whole, before]) => instantOf(whole + before));
    const period = fc.constantFrom(
      { from: '1990-01-01', to: '2100-12-31' },
      { from: '2027-03-10', to: '2027-04-09' },
    );
    const holds = fc.asyncProperty(moment, period, async (as_of, dates) => {
      const ofAgent = foldedReport(streams, as_of, (contract) => contract.agent.email === agent.email, dates);
      const ofBrokerage = foldedReport(streams, as_of, (contract) => contract.filing, dates);
      expect((await agent.get('/reports', { as_of, ...dates })).body).toEqual(ofAgent);
      expect((await broker.get('/reports', { as_of, ...dates, scope: 'brokerage' })).body).toEqual(
        ofBrokerage,
      );
    });
    const runs = {
      seed: 8,
      numRuns: 25,
      examples: [[instantOf(second), { from: '1990-01-01', to: '2100-12-31' }]],
    };
    await fc.assert(holds, runs);
    await rebuildViews({ db, store: log, chooseViews: async () => VIEWS });
    await fc.assert(holds, runs);
  });

  test('every figure opens as many contracts as it counts', async () => {
    const query = { scope: 'brokerage', as_of: instantOf(second - 1) };
    const { body: report } = await broker.get('/reports', query);
    const figures = [
      report.pending,
      report.closed,
      report.cancelled,
      ...report.closings_ahead,
      ...report.closed_by_month,
      ...report.days_to_close.bands,
      ...report.slip.bands,
      report.slip.late,
      ...report.fall_through.reasons,
      ...report.steps.slice(0, 2).flatMap((step) => [
        { key: step.key, count: step.completed },
        { key: step.late_key, count: step.completed - step.on_time },
      ]),
    ];
    expect([report.pending, report.closed, report.cancelled].filter(({ count }) => count === 0)).toEqual([]);
    for (const { key, count } of figures)
      expect(
        (await broker.get('/reports/contracts', { ...query, figure: key })).body.Items,
        key,
      ).toHaveLength(count);
    expect((await broker.get('/reports/summary', query)).body.closed).toEqual({
      count: report.closed.count,
      volume: report.closed.volume,
    });
  });

  test('the transaction log misses no number, hides what was released, and keeps formulas as text', async () => {
    const lines = (await broker.get('/brokerage/log/export')).body.trim().split('\r\n').slice(1);
    expect(lines.map((line) => line.slice(0, 9))).toEqual(
      ids.map((_, index) => `2027-${String(index + 1).padStart(4, '0')}`),
    );
    expect(lines[0]).toContain(`,'=0 Sample Rd,,Phoenix,`);
    expect(lines[1].replace(/,+/g, ',')).toBe(
      `2027-0002,Released,${broker.email},2027-03-10,${instantOf(second)},`,
    );
  });
});
