// The container of a backup: a gzipped tar file whose last entry lists the SHA-256 of all the others, in the
// form that `sha256sum -c` reads. Entries of any size stream through, in both directions.

import { createHash, randomBytes } from 'node:crypto';
import { createReadStream, createWriteStream, rmSync } from 'node:fs';
import { open, rename } from 'node:fs/promises';
import { dirname } from 'node:path';
import { Readable } from 'node:stream';
import { buffer, text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { constants, createGunzip, createGzip } from 'node:zlib';
import { createTarDecoder, createTarPacker, type TarPackController } from 'modern-tar';
import { syncFolder } from '#workers/documents/disk.ts';

const CHECKSUMS = 'SHA256SUMS';

/** The suffix of an archive that is still being written. */
export const DRAFT_SUFFIX = '.partial';

export interface Entry {
  name: string;
  size: number;
  content: AsyncIterable<Uint8Array>;
}

export function textEntry(name: string, content: string): Entry {
  const bytes = Buffer.from(content);
  return { name, size: bytes.length, content: Readable.from(bytes) };
}

export async function isGzip(path: string): Promise<boolean> {
  return (await buffer(createReadStream(path, { end: 1 }))).toString('hex') === '1f8b';
}

/** Passes an entry's content through, and then appends its checksum line to `lines`. */
async function* hashed({ name, content }: Omit<Entry, 'size'>, lines: string[]): AsyncGenerator<Uint8Array> {
  const hash = createHash('sha256');
  for await (const chunk of content) {
    hash.update(chunk);
    yield chunk;
  }
  lines.push(`${hash.digest('hex')}  ${name}\n`);
}

async function pack(entries: AsyncIterable<Entry>, tar: TarPackController): Promise<void> {
  const lines: string[] = [];
  async function add(entry: Entry): Promise<void> {
    const body = tar.add({ name: entry.name, size: entry.size, type: 'file', mode: 0o600 }).getWriter();
    for await (const chunk of hashed(entry, lines)) await body.write(chunk);
    await body.close();
  }
  for await (const entry of entries) await add(entry);
  await add(textEntry(CHECKSUMS, lines.join('')));
  tar.finalize();
}

/**
 * Writes a draft, readable only by its owner, and renames it once it is complete and synced. `chooseName` may
 * pick another name on the same disk at that point. Returns the final name.
 */
export async function writeArchive(
  path: string,
  entries: AsyncIterable<Entry>,
  signal: AbortSignal,
  chooseName = async (): Promise<string> => path,
): Promise<string> {
  const draft = `${path}.${randomBytes(4).toString('hex')}${DRAFT_SUFFIX}`;
  const file = await open(draft, 'wx', 0o600);
  const { readable, controller } = createTarPacker();
  const packed = pack(entries, controller).catch((error: unknown) => controller.error(error));
  try {
    await pipeline(
      Readable.fromWeb(readable),
      createGzip({ level: constants.Z_BEST_SPEED }),
      createWriteStream(draft, { fd: file, flush: true }),
      { signal },
    );
    const name = await chooseName();
    await rename(draft, name);
    await syncFolder(dirname(name));
    return name;
  } catch (error) {
    // Synchronous, because an interrupted command is about to exit.
    rmSync(draft, { force: true });
    throw error;
  } finally {
    await packed;
  }
}

/**
 * Read each entry's content to its end before asking for the next. The archive is verified only once the
 * iteration has finished without an error.
 */
export async function* readArchive(path: string): AsyncGenerator<Entry> {
  const file = createReadStream(path);
  const unzipped = file.on('error', (error) => unzipped.destroy(error)).pipe(createGunzip());
  const tar = createTarDecoder({ strict: true });
  const writer = tar.writable.getWriter();
  async function feed(): Promise<void> {
    for await (const chunk of unzipped) await writer.write(chunk);
    await writer.close();
  }
  // Errors reach the consumer through the decoder.
  feed()
    .catch((error: unknown) => writer.abort(error))
    .catch(() => {});

  const lines: string[] = [];
  let listed: string | undefined;
  try {
    for await (const { header, body } of tar.readable) {
      const { name, size } = header;
      if (name === CHECKSUMS) listed = await text(body);
      else yield { name, size, content: hashed({ name, content: body }, lines) };
    }
  } finally {
    file.destroy();
    unzipped.destroy();
  }
  if (listed === undefined) throw new Error('it ends before its checksums');
  if (listed !== lines.join('')) throw new Error('its contents do not match its checksums');
}
