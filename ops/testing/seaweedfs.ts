import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CreateBucketCommand, ListObjectsV2Command, PutObjectCommand } from '@aws-sdk/client-s3';
import { vi } from 'vitest';
import { clientFor } from '#workers/documents/bucket-store.ts';
import { findWeed } from '../launcher/find-weed.js';
import { readSettings } from '../settings/settings.ts';

export const weed = findWeed();

const PORTS = ['master', 'volume', 'filer', 's3'].flatMap((part) => [`${part}.port`, `${part}.port.grpc`]);

/** All are held until the last is found, so that they differ. */
async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

/** A real S3 server on loopback, with its telemetry off, and one bucket that can be written. */
export async function startSeaweedFs() {
  const folder = await mkdtemp(join(tmpdir(), 'seaweedfs-'));
  const credentials = { accessKey: 'made-up-key', secretKey: randomUUID() };
  const identities = [
    { name: 'tests', credentials: [credentials], actions: ['Admin', 'Read', 'Write', 'List'] },
  ];
  await writeFile(join(folder, 's3.json'), JSON.stringify({ identities }));
  const ports = await freePorts(PORTS.length);
  const child = spawn(
    weed,
    [
      ...['-logtostderr', 'server', '-ip=127.0.0.1', '-ip.bind=127.0.0.1', '-master.telemetry=false'],
      ...[`-dir=${folder}`, '-master.volumeSizeLimitMB=256', '-volume.max=32', '-volume.minFreeSpace=100MiB'],
      ...['-master.raftHashicorp', '-master.electionTimeout=1s'],
      ...['-s3', `-s3.config=${folder}/s3.json`, '-s3.port.iceberg=0'],
      ...[`-s3.localSocket=${folder}/s3.sock`, `-filer.localSocket=${folder}/filer.sock`],
      ...PORTS.map((name, index) => `-${name}=${ports[index]}`),
    ],
    // By default a bucket gets seven volumes, and a new master waits 15 seconds before the second.
    {
      cwd: folder,
      env: { HOME: folder, WEED_MASTER_VOLUME_GROWTH_COPY_1: '1' },
      stdio: ['ignore', 'ignore', 'pipe'],
    },
  );
  let log = '';
  child.stderr.on('data', (text) => {
    log = `${log}${text}`.slice(-3000);
  });
  const closed = once(child, 'close');
  async function stop() {
    child.kill('SIGKILL');
    await closed;
    await rm(folder, { recursive: true, force: true });
    // It makes these itself, and would remove them only after ten seconds of saying goodbye.
    for (const [index, name] of PORTS.entries())
      await rm(`/tmp/seaweedfs-${name.split('.')[0]}-grpc-${ports[index]}.sock`, { force: true });
  }

  const env = {
    S3_ENDPOINT: `http://127.0.0.1:${ports[PORTS.indexOf('s3.port')]}`,
    S3_BUCKET: 'documents',
    S3_ACCESS_KEY_ID: credentials.accessKey,
    S3_SECRET_ACCESS_KEY: credentials.secretKey,
  };
  const client = clientFor(readSettings({ DATA_DIR: folder, ...env }).bucket);
  const Bucket = env.S3_BUCKET;
  const write = (Key, Body) => client.send(new PutObjectCommand({ Bucket, Key, Body }));
  const patience = { timeout: 50_000, interval: 100 };
  try {
    await vi.waitFor(() => client.send(new CreateBucketCommand({ Bucket })), patience);
    // After the first write, a new master takes no other for some ten seconds.
    for (const name of ['first', 'second']) await vi.waitFor(() => write(name, name), patience);
  } catch (cause) {
    await stop();
    throw new Error(`SeaweedFS did not start:\n${log}`, { cause });
  }

  return {
    /** The settings of a part of the bucket that is the caller's own, and ways to reach behind the product. */
    place() {
      const prefix = `${randomUUID()}/`;
      return {
        env: { ...env, S3_PREFIX: prefix },
        write: (path, content) => write(prefix + path, content),
        async list() {
          const { Contents = [] } = await client.send(new ListObjectsV2Command({ Bucket, Prefix: prefix }));
          return Contents.map(({ Key }) => Key.slice(prefix.length));
        },
      };
    },
    stop,
  };
}
