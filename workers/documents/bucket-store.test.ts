// What a hosted bucket does now and then, and the SeaweedFS of ops/tests/document-stores.system.test.ts cannot be made to.
import { createHash, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { temporaryFolder } from '#ops/testing/temporary-folder.ts';
import { bucketStore } from './bucket-store.ts';
import { StorageUnavailable } from './faults.ts';

const CONTENT = 'A made-up disclosure';
const CODES = { 403: 'AccessDenied', 500: 'InternalError', 503: 'SlowDown' };

/** Puts a file in a bucket that gives these answers in turn. */
async function putAgainst(answers) {
  const bodies = [];
  const server = createServer(async (request, response) => {
    const answer = answers[bodies.push(await text(request)) - 1];
    if (answer === 'reset') request.socket.destroy();
    else response.writeHead(answer).end(CODES[answer] && `<Error><Code>${CODES[answer]}</Code></Error>`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());

  const path = join(temporaryFolder(), 'upload');
  writeFileSync(path, CONTENT);
  const store = bucketStore({
    name: 'documents',
    region: 'us-east-1',
    endpoint: `http://127.0.0.1:${server.address().port}`,
    prefix: '',
    pathStyle: true,
    accessKeyId: 'made-up',
    secretAccessKey: 'made-up',
  });
  const file = { path, size: CONTENT.length, sha256: createHash('sha256').update(CONTENT).digest('hex') };
  return { error: await store.put(randomUUID(), file).catch((error) => error), bodies };
}

test.each([[[500, 503, 200]], [['reset', 200]]])(
  'an upload is sent whole again through %j',
  async (answers) => {
    expect(await putAgainst(answers)).toEqual({ error: undefined, bodies: answers.map(() => CONTENT) });
  },
);

test.each([[[500, 500, 500]], [[403]]])('an upload is given up after %j', async (answers) => {
  const { error, bodies } = await putAgainst(answers);
  expect(error).toBeInstanceOf(StorageUnavailable);
  expect(bodies).toHaveLength(answers.length);
});
