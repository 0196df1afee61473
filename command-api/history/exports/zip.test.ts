import { once } from 'node:events';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { zipStream } from './zip.ts';

const zipOf = (...entries) => zipStream(Readable.from(entries), new Date());

test('an entry that fails halfway fails the zip', async () => {
  async function* broken() {
    yield Buffer.from('half');
    throw new Error('The store went away');
  }
  await expect(
    buffer(zipOf({ name: 'a', content: 'whole' }, { name: 'b', content: Readable.from(broken()) })),
  ).rejects.toThrow('The store went away');
});

test('a zip goes out before its entry ends, and closes the entry when its reader leaves', async () => {
  const endless = new Readable({ read: () => endless.push(Buffer.alloc(65_536)) });
  const closed = once(endless, 'close');
  let read = 0;
  for await (const chunk of zipOf({ name: 'a', content: endless, compress: false })) {
    read += chunk.length;
    if (read > 1_000_000) break;
  }
  await closed;
  expect(endless.destroyed).toBe(true);
});
