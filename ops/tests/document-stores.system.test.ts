import { randomBytes, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer, text } from 'node:stream/consumers';
import { S3Client } from '@aws-sdk/client-s3';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { prepareViews } from '#projections/runner/prepare-views.ts';
import { StorageUnavailable } from '#workers/documents/faults.ts';
import { receive } from '#workers/documents/incoming.ts';
import { backUp } from '../backup/back-up.ts';
import { checkBackup } from '../backup/check-backup.ts';
import { restore } from '../backup/restore.ts';
import { newStores } from '../backup/testing/stores.ts';
import { NO_WEED } from '../launcher/find-weed.js';
import { readSettings } from '../settings/settings.ts';
import { documentsOf, filesIn, sha256 } from '../testing/documents.ts';
import { startProduct } from '../testing/product.ts';
import { startSeaweedFs, weed } from '../testing/seaweedfs.ts';
import { temporaryFolder } from '../testing/temporary-folder.ts';
import { verifyLog } from '../verify/verify-log.ts';
import { incomingOf, openDocumentStore } from '../wiring/document-store.ts';
import { MIGRATIONS, VIEWS } from '../wiring/schema.ts';

if (!weed) console.warn(NO_WEED);

const never = new AbortController().signal;

let seaweed;
beforeAll(() => {
  // It warms up while the tests that do not need it run. A failure to start fails those that do.
  seaweed = weed && startSeaweedFs();
  seaweed?.catch(() => {});
});
afterAll(async () => (await seaweed)?.stop());

async function newStore(kind, env = {}) {
  const bucket = kind === 'bucket' ? (await seaweed).place() : undefined;
  const settings = readSettings({ DATA_DIR: temporaryFolder(), ...bucket?.env, ...env });
  const [documents, incoming] = [await openDocumentStore(settings), incomingOf(settings)];
  return {
    documents,
    incoming,
    list: async () => (bucket ? await bucket.list() : filesIn(join(settings.dataDir, 'documents'))).sort(),
    write:
      bucket?.write ?? ((path, content) => writeFileSync(join(settings.dataDir, 'documents', path), content)),
    put: (contractId, content) =>
      receive(incoming, Readable.from(Buffer.from(content)), async (file) => {
        await documents.put(contractId, file);
        return { contractId, sha256: file.sha256 };
      }),
  };
}

async function office() {
  const server = await startProduct();
  onTestFinished(() => server.stop());
  const agent = await server.user('agent');
  const id = await agent.createContract();
  return { server, source: server.product.deps, agent, id, file: documentsOf(server, agent, id) };
}

async function backupOf(source) {
  const path = join(temporaryFolder(), 'office.tar.gz');
  await backUp(source, path, never);
  return checkBackup(path, MIGRATIONS);
}

async function restoreInto(backup, store) {
  const target = { ...(await newStores()), ...store };
  await restore(target, backup, never);
  return target;
}

async function faultsOf(log) {
  const lines = [];
  await verifyLog(log, { onFault: (line) => lines.push(line) });
  return lines;
}

test('verify and backup name missing and altered content, but not what is withdrawn while they run', async () => {
  const { server, source, id, file } = await office();
  for (const check of [faultsOf, async (deps) => (await backupOf(deps)).damaged]) {
    const { document_id } = await file.upload('wrong');
    const open = async (key) => (await file.withdraw(document_id)) && source.documents.open(key);
    expect(await check({ ...source, documents: { open } })).toEqual([]);
  }

  for (const content of ['sound', 'lost', 'changed']) await file.upload(content, { name: `${content}.pdf` });
  const earlier = await backupOf(source);
  const starved = { ...source, settings: { diskReserveBytes: Number.MAX_SAFE_INTEGER } };
  await expect(backupOf(starved)).rejects.toThrow('less than DISK_RESERVE_MB');

  await source.documents.remove({ contractId: id, sha256: sha256('lost') });
  writeFileSync(join(server.settings.dataDir, 'documents', id, sha256('changed')), 'CHANGED');
  const named = [
    `contract-${id}: the content of version 1 of "lost.pdf" is missing or cannot be read (SHA-256 ${sha256('lost')}).`,
    `contract-${id}: the content of version 1 of "changed.pdf" was altered (SHA-256 ${sha256('changed')}).`,
  ];
  expect(await faultsOf(source)).toEqual(named);
  expect(await backUp(source, earlier.path, never)).toMatchObject({
    damaged: named,
    path: earlier.path.replace('office.', 'office.damaged.'),
  });
  expect(await checkBackup(earlier.path, MIGRATIONS)).toMatchObject({ documents: 3, damaged: [] });

  const backup = await backupOf(source);
  expect(backup).toMatchObject({ documents: 1, damaged: named });
  expect(await (await restoreInto(backup, await newStore('folder'))).list()).toEqual([
    `${id}/${sha256('sound')}`,
  ]);
});

test('content that cannot be read is named and passed over, but a store that fails is an outage', async () => {
  const { server, source, id, file } = await office();
  const { document_id } = await file.upload('bad', { name: 'bad.pdf' });
  await file.upload('sound');
  const folder = join(server.settings.dataDir, 'documents');
  rmSync(join(folder, id, sha256('bad')));
  mkdirSync(join(folder, id, sha256('bad')));
  const named = [expect.stringContaining('"bad.pdf" is missing or cannot be read')];
  expect(await faultsOf(source)).toEqual(named);
  expect(await backupOf(source)).toMatchObject({ documents: 1, damaged: named });
  expect((await (await file.download(document_id)).json()).error).toContain('cannot be read');

  const breakingOff = async () => ({
    size: 3,
    body: new Readable({
      read() {
        this.destroy(new Error('aborted'));
      },
    }),
  });
  rmSync(folder, { recursive: true });
  writeFileSync(folder, '');
  for (const documents of [source.documents, { open: breakingOff }])
    for (const check of [faultsOf, backupOf])
      await expect(check({ ...source, documents })).rejects.toThrow('The document store cannot be used');
});

test('a bucket is named together with its keys, or not at all', () => {
  expect(() => readSettings({ DATA_DIR: '/data', S3_BUCKET: 'documents' })).toThrow(
    'S3_ACCESS_KEY_ID must be set along with the other S3_ settings.\nS3_SECRET_ACCESS_KEY must be set along with the other S3_ settings.',
  );
});

for (const kind of ['folder', 'bucket']) {
  describe.skipIf(kind === 'bucket' && !weed)(`a ${kind}`, () => {
    test('gives back exactly what it was given, with its size', async () => {
      const { documents, put } = await newStore(kind);
      const content = randomBytes(6_000_000);
      const { size, body } = await documents.open(await put(randomUUID(), content));
      expect([size, sha256(await buffer(body))]).toEqual([content.length, sha256(content)]);
    });

    test('keeps content once for each contract, however many put it at once', async () => {
      const { documents, put, list } = await newStore(kind);
      const [one, other] = [randomUUID(), randomUUID()].sort();
      const [key] = await Promise.all([one, one, one, other].map((id) => put(id, 'offer')));
      expect(await list()).toEqual([one, other].map((id) => `${id}/${sha256('offer')}`));
      await documents.remove(key);
      expect(await list()).toEqual([`${other}/${sha256('offer')}`]);
    });

    test('finds nothing, and fails at nothing, where content is absent', async () => {
      const { documents } = await newStore(kind);
      const key = { contractId: randomUUID(), sha256: sha256('never') };
      expect([await documents.open(key), await documents.remove(key)]).toEqual([undefined, undefined]);
    });

    test('mends a damaged copy when it is put again', async () => {
      const { documents, put, write } = await newStore(kind);
      const key = await put(randomUUID(), 'offer');
      await write(`${key.contractId}/${key.sha256}`, 'damaged');
      expect(await text((await documents.open(key)).body)).toBe('damaged');
      await put(key.contractId, 'offer');
      expect(await text((await documents.open(key)).body)).toBe('offer');
    });

    test('takes no key that could lead elsewhere', async () => {
      const { documents } = await newStore(kind);
      await expect(documents.remove({ contractId: '..', sha256: sha256('') })).rejects.toThrow('malformed');
    });
  });
}

describe.skipIf(!weed)('with a bucket', () => {
  test('a wrong key or bucket is an outage, and is never taken for missing content', async () => {
    for (const mistake of [{ S3_SECRET_ACCESS_KEY: 'wrong' }, { S3_BUCKET: 'another' }]) {
      const { documents } = await newStore('bucket', mistake);
      await expect(documents.open({ contractId: randomUUID(), sha256: sha256('') })).rejects.toThrow(
        StorageUnavailable,
      );
    }
  });

  test('the client asks no metadata service, where one left to itself does', async () => {
    const asked = [];
    const metadata = createServer(
      ({ url }, response) => asked.push(url) && response.writeHead(404).end(),
    ).listen(0, '127.0.0.1');
    await once(metadata, 'listening');
    onTestFinished(() => vi.unstubAllEnvs() && void metadata.close());
    const [address, nowhere] = [
      `http://127.0.0.1:${metadata.address().port}`,
      join(temporaryFolder(), 'none'),
    ];
    for (const name of Object.keys(process.env)) if (name.startsWith('AWS_')) vi.stubEnv(name, undefined);
    for (const name of ['AWS_CONFIG_FILE', 'AWS_SHARED_CREDENTIALS_FILE']) vi.stubEnv(name, nowhere);
    for (const name of ['AWS_EC2_METADATA_SERVICE_ENDPOINT', 'AWS_ENDPOINT_URL']) vi.stubEnv(name, address);
    vi.stubEnv('AWS_DEFAULTS_MODE', 'auto');

    await (await newStore('bucket')).put(randomUUID(), 'offer');
    await expect(
      (await newStore('bucket', { S3_SECRET_ACCESS_KEY: 'wrong' })).put(randomUUID(), 'offer'),
    ).rejects.toThrow(StorageUnavailable);
    expect(asked).toEqual([]);
    await expect(
      new S3Client({ region: 'us-east-1', defaultsMode: 'standard' }).config.credentials(),
    ).rejects.toThrow();
    expect(asked).not.toEqual([]);
  });

  test('an office moves from its folder to a bucket, works there, and moves back', async () => {
    const { source, id, file, agent } = await office();
    const { document_id } = await file.upload('draft');
    await file.upload('signed', { document_id });
    await file.withdraw((await file.upload('wrong')).document_id);

    const bucket = (await seaweed).place();
    const moved = await restoreInto(await backupOf(source), await newStore('folder', bucket.env));
    await prepareViews(moved.db, moved.store, VIEWS);
    const server = await startProduct({ env: { ...bucket.env, DATABASE_URL: moved.url }, store: 'postgres' });
    onTestFinished(() => server.stop());
    const there = documentsOf(server, await server.signIn(agent.email), id);
    expect(await (await there.download(document_id, { version: 1 })).text()).toBe('draft');
    await there.upload('report');
    await there.withdraw(document_id, 1);
    const expected = ['signed', 'report'].map((content) => `${id}/${sha256(content)}`).sort();
    expect([(await bucket.list()).sort(), filesIn(join(server.settings.dataDir, 'documents'))]).toEqual([
      expected,
      [],
    ]);
    expect(await faultsOf(server.product.deps)).toEqual([]);

    const back = await restoreInto(await backupOf(server.product.deps), await newStore('folder'));
    expect([await back.list(), await faultsOf(back)]).toEqual([expected, []]);
  });
});
