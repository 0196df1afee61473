import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startDouble } from '#event-store/eventstoredb/testing/double.ts';
import { newLogUrl } from '#event-store/eventstoredb/testing/test-server.ts';
import { startProduct } from '../testing/product.ts';
import { download } from './testing/download.ts';
import { resealing, tamper } from './testing/tamper.ts';
import { verifyLog } from './verify-log.ts';

let server;
let agent;

/** A contract of five events. */
async function contractOf(user = agent) {
  const id = await user.createContract();
  for (const sale_price of [2, 3, 4, 5]) await user.editContract(id, { sale_price });
  const stream = `contract-${id}`;
  return { id, stream, events: await server.product.deps.store.readStream(stream) };
}

async function linesOf(remembered?) {
  const lines = [];
  await verifyLog(server.product.deps, { onFault: (line) => lines.push(line), remembered });
  return lines;
}

/** What is said of one stream, which is the same when the walk can remember no other. */
async function problemsOf(stream) {
  const lines = await linesOf();
  expect(await linesOf(1)).toEqual(lines);
  return lines
    .filter((line) => line.startsWith(stream))
    .map((line) => line.slice(stream.length + 2).replace(/ \(\w+, event [\w-]+\)/, ''));
}

describe('in Postgres', () => {
  beforeAll(async () => {
    server = await startProduct({ store: 'postgres' });
    agent = await server.user('agent');
  });
  afterAll(() => server.stop());

  test('a log that is being written to verifies', async () => {
    const [, ...checks] = await Promise.all([
      Promise.all([contractOf(), contractOf()]),
      linesOf(),
      linesOf(1),
    ]);
    expect([...checks, await linesOf(), await linesOf(1)]).toEqual([[], [], [], []]);
  });

  const at = ({ stream }, versions) => `where stream = '${stream}' and version in (${versions})`;
  const update = (change) => (contract) => `update events set ${change} ${at(contract, 3)}`;
  const remove = (versions) => (contract) => `delete from events ${at(contract, versions)}`;
  const edited = ['version 3 was edited.'];

  test.each([
    ['a changed value', update(`data = '{"salePriceCents": 9}'`), edited],
    ['a value that JSON cannot hold', update(`data = '{"salePriceCents": 1e999}'`), edited],
    ['another actor', update(`actor = '{"kind": "user", "email": "other@example.com"}'`), edited],
    ['a backdated event', update(`recorded_at = recorded_at - interval '1 day'`), edited],
    ['a type that no release knows', update(`type = 'Unknown'`), edited],
    ['a removed event', remove(3), ['version 3 was removed.']],
    ['a removed first event', remove(1), ['version 1 was removed.']],
    ['a removed end', remove([4, 5]), ['versions 4 to 5 were removed, according to the views.']],
    ['a removed stream', remove([1, 2, 3, 4, 5]), ['versions 1 to 5 were removed, according to the views.']],
    [
      'swapped versions',
      (contract) => `update events set version = 106 - version ${at(contract, [2, 4])};
        update events set version = version - 100 ${at(contract, [102, 104])}`,
      [
        'version 2 was reordered: it now stands as version 4.',
        'version 4 was reordered: it now stands as version 2.',
      ],
    ],
    [
      'swapped places in the log',
      ({ events: [, second, third] }) => {
        const [one, other] = [second, third].map(({ position }) => Number(position));
        return `create temporary table moved on commit drop as select * from events where position in (${one}, ${other});
          delete from events where position in (${one}, ${other});
          update moved set position = ${one + other} - position;
          insert into events overriding system value select * from moved`;
      },
      ['version 2 was reordered: it now comes after version 3.'],
    ],
    [
      'one event with a fresh hash',
      ({ events }) => resealing(events, 3, { salePriceCents: 9 }, 3),
      ['version 3 was edited: version 4 was chained to another.'],
    ],
    [
      'fresh hashes to the end',
      ({ events }) => resealing(events, 3, { salePriceCents: 9 }),
      [
        'version 5 was rewritten with a fresh hash, or took the place of a removed event, according to the views.',
      ],
    ],
  ])("%s is named, by verify and by the contract's own check", async (_name, statementsFor, problems) => {
    const contract = await contractOf();
    await tamper(server.db, statementsFor(contract));
    expect(await problemsOf(contract.stream)).toEqual(problems);
    const query = { contract_id: contract.id };
    const { body } = await agent.get('/contract/history/check', query);
    expect([body.intact, body.faults.length]).toEqual([false, problems.length]);
    expect((await agent.get('/contract/history', query)).status).toBeOneOf([200, 409]);
  });

  test("when the views were made to agree, an export's record and the register still tell", async () => {
    const forget = ({ stream }) => `delete from stream_ends where stream = '${stream}'`;
    const exported = await contractOf();
    await download(server, agent, exported.id, 'csv');
    await tamper(server.db, `${remove(5)(exported)}; ${forget(exported)}`);
    expect(await problemsOf(exported.stream)).toEqual([
      expect.stringMatching(/^version 5 was removed, according to the export recorded at /),
    ]);

    const broker = await server.user('broker');
    await broker.post('/brokerage', { name: 'Sample Realty' });
    const filed = await contractOf(broker);
    await tamper(server.db, `delete from events where stream = '${filed.stream}'; ${forget(filed)}`);
    expect(await problemsOf(filed.stream)).toEqual([
      expect.stringMatching(
        /^version 1 was removed, according to the brokerage's register \(file number \d{4}-0001\)/,
      ),
    ]);
  });
});

describe("in EventStoreDB's double", () => {
  let double;
  beforeAll(async () => {
    double = await startDouble();
    server = await startProduct({
      store: 'postgres',
      env: { EVENTSTORE_URL: newLogUrl(double.url, 'office') },
    });
    agent = await server.user('agent');
  });
  afterAll(async () => {
    await server.stop();
    double.stop();
  });

  const drop = (records, index) =>
    double.log.all.splice(double.log.all.indexOf(records.splice(index, 1)[0]), 1);

  test.each([
    [
      'a changed value',
      (records) => Object.assign(records[2], { data: Buffer.from('{"salePriceCents":9}') }),
      ['version 3 was edited.'],
    ],
    ['a removed event', (records) => drop(records, 2), ['version 3 was removed.']],
    ['a removed end', (records) => drop(records, 4), ['version 5 was removed, according to the views.']],
    [
      'swapped events',
      ([, one, other]) => {
        for (const part of ['id', 'data', 'metadata']) [one[part], other[part]] = [other[part], one[part]];
      },
      [
        'version 2 was reordered: it now stands as version 3.',
        'version 3 was reordered: it now stands as version 2.',
      ],
    ],
  ])('%s is named', async (_name, change, problems) => {
    const { stream } = await contractOf();
    // A server whose whole log gets shorter is refused at the next heartbeat, so this stream must not be its end.
    await agent.createContract();
    expect(await problemsOf(stream)).toEqual([]);
    change(double.log.stream(`office.${stream}`));
    expect(await problemsOf(stream)).toEqual(problems);
  });
});
