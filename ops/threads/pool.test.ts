import { pino } from 'pino';
import { afterAll, expect, test } from 'vitest';
import { HISTORY_WORK } from '#command-api/history/history-work.ts';
import { rightsOf } from '#domain/contracts/rights.ts';
import { seal } from '#event-store/chain.ts';
import { UnreadableStream } from '#event-store/repository.ts';
import { PublicError, RequestRefused } from '#workers/errors.ts';
import { openThreads } from './pool.ts';

const threads = openThreads(pino({ enabled: false }));
afterAll(() => threads.close());

const HEADINGS = 'Address,City,State,Zip,Acceptance date,Closing date';
const DEAL = '\n1 Main St,Mesa,AZ,85201,2027-03-01,2027-04-09';
const AT = '2027-03-01T18:00:00.000Z';

const read = (account, text) =>
  threads.run(account, 'readSpreadsheet', {
    bytes: Buffer.from(text),
    choices: {},
    settings: { agent: account, today: '2027-03-01' },
  });

test('an error that the API answers with keeps its kind, and the thread goes on', async () => {
  const failure = (running) => running.catch((error) => error);
  const refused = await failure(read('ann', '%PDF-1.7'));
  expect([refused instanceof RequestRefused, refused.refusal.reason]).toEqual([true, 'invalid']);
  const tooLarge = await failure(read('ann', HEADINGS + DEAL.repeat(12_000)));
  expect([tooLarge instanceof PublicError, tooLarge.status]).toEqual([true, 413]);

  const name = 'contract-1';
  const envelope = {
    stream: name,
    commandId: '1',
    actor: { kind: 'system' },
    actingFor: null,
    recordedAt: AT,
  };
  const events = seal([{ type: 'NeverKnown', data: {} }], envelope).map((event) => ({
    ...event,
    position: '1',
  }));
  const streams = {
    contract: { name, events, witnesses: [] },
    activity: { name, events: [], witnesses: [] },
  };
  const history = { streams, rights: rightsOf('agent'), at: AT };
  expect(await failure(threads.run('ann', 'actorsOfHistory', history))).toBeInstanceOf(UnreadableStream);
  expect(await failure(threads.run('ann', 'checkHistory', {}))).toBeInstanceOf(TypeError);
  expect(await threads.run('ann', 'checkHistory', history)).toEqual(HISTORY_WORK.checkHistory(history));
});

test("one account's queue leaves a thread for another", async () => {
  const started = [];
  // Work is copied to its thread when it starts, which reads this property.
  const work = (account) =>
    threads.run(account, 'refusedCsv', {
      bytes: Buffer.from(HEADINGS + DEAL),
      choices: {},
      get refused() {
        started.push(account);
        return [];
      },
    });
  await Promise.all(['ann', 'ann', 'ann', 'bob'].map(work));
  expect(started).toEqual(['ann', 'bob', 'ann', 'ann']);
});
