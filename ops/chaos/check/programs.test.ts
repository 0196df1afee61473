import { expect, test } from 'vitest';
import { checkFeeds, checkWebhooks } from './programs.ts';

const created = (id, email) => ({
  id,
  stream: `contract-${id}`,
  type: 'ContractCreated',
  data: { id, agent: { email } },
});
const log = [
  created('a', 'ann'),
  created('b', 'bo'),
  { id: 'note', stream: 'activity-a', type: 'NoteWritten' },
];
const ann = (...ids) => [{ email: 'ann', feed: { ids } }];

test('a webhook may repeat a change, but not miss one, forge one or be sent that of another', () => {
  const details = (...ids) =>
    checkWebhooks(
      ann(),
      log,
      ids.map((id) => ({ email: 'ann', id, verified: id !== 'b' })),
    ).map(({ detail }) => detail);
  expect(details('note', 'a', 'a')).toEqual([]);
  expect(details('a', 'b')).toEqual([
    'b did not verify',
    'ann never got note',
    'ann got b, which is not theirs',
  ]);
});

test('a feed must have each change once, in order', () => {
  expect(checkFeeds(ann('a', 'note'), log)).toEqual([]);
  for (const ids of [['a'], ['note', 'a'], ['a', 'a', 'note']])
    expect(checkFeeds(ann(...ids), log)).toHaveLength(1);
});
