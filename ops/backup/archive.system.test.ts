import { execFileSync } from 'node:child_process';
import { createHash, randomBytes } from 'node:crypto';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../testing/temporary-folder.ts';
import { readArchive, textEntry, writeArchive } from './archive.ts';

const never = new AbortController().signal;

async function written(...entries) {
  const path = join(temporaryFolder(), 'office.tar.gz');
  await writeArchive(path, entries, never);
  return path;
}

async function hashesIn(path) {
  const hashes = {};
  for await (const { name, content } of readArchive(path)) {
    const hash = createHash('sha256');
    for await (const chunk of content) hash.update(chunk);
    hashes[name] = hash.digest('hex');
  }
  return hashes;
}

test('a 50 MB binary entry and an empty one come back unchanged', async () => {
  const hash = createHash('sha256');
  async function* content() {
    for (let megabyte = 0; megabyte < 50; megabyte++) {
      const chunk = randomBytes(1_000_000);
      hash.update(chunk);
      yield chunk;
    }
  }
  const name = `files/${'a'.repeat(128)}`;
  const path = await written({ name, size: 50_000_000, content: content() }, textEntry('empty', ''));
  expect(await hashesIn(path)).toEqual({
    [name]: hash.digest('hex'),
    empty: createHash('sha256').digest('hex'),
  });
});

test('only its owner can read it, and tar can open it', async () => {
  const path = await written(textEntry('log/1.jsonl', 'é\n'));
  expect(statSync(path).mode & 0o777).toBe(0o600);
  const sum = createHash('sha256').update('é\n').digest('hex');
  expect(execFileSync('tar', ['-xzOf', path], { encoding: 'utf8' })).toBe(`é\n${sum}  log/1.jsonl\n`);
});

test('an archive that is cut off anywhere is refused', async () => {
  const path = await written(textEntry('one', 'first'), textEntry('two', 'second'));
  const whole = readFileSync(path);
  for (let length = 0; length < whole.length; length += length < whole.length - 20 ? 7 : 1) {
    writeFileSync(path, whole.subarray(0, length));
    await expect(hashesIn(path), `at ${length} bytes`).rejects.toThrow();
  }
});

test('a change is found even when the file was compressed again after it', async () => {
  const path = await written(textEntry('one', 'price 500000'));
  const tar = gunzipSync(readFileSync(path));
  tar.write('price 100000', tar.indexOf('price 500000'));
  writeFileSync(path, gzipSync(tar));
  await expect(hashesIn(path)).rejects.toThrow('do not match its checksums');
});

test.each(['fails', 'is stopped'])(
  'a write that %s leaves the earlier file, and nothing else',
  async (how) => {
    const path = await written(textEntry('earlier', 'whole'));
    const stop = new AbortController();
    async function* entries() {
      yield textEntry('later', 'half');
      if (how === 'fails') throw new Error('The store went away.');
      stop.abort();
      for (;;) yield textEntry('more', 'x'.repeat(100_000));
    }
    await expect(writeArchive(path, entries(), stop.signal)).rejects.toThrow(/went away|aborted/);
    expect(readdirSync(join(path, '..'))).toEqual(['office.tar.gz']);
    expect(Object.keys(await hashesIn(path))).toEqual(['earlier']);
  },
);
