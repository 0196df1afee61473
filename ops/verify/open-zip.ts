import { createReadStream } from 'node:fs';
import type { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { type Entry, openPromise, type ZipFile } from 'yauzl';
import { sha256Of } from '#workers/documents/damage.ts';
import { SetupError } from '../setup-error.ts';

/** No file of ours is larger. */
export const MAX_BYTES = 200 * 1024 * 1024;

/** What macOS and Windows add to a folder by themselves. */
const CLUTTER = /^__MACOSX\/(?:.*\/)?\._[^/]*$|(?:^|\/)(?:\.DS_Store|Thumbs\.db|desktop\.ini)$/;

/** Both methods give undefined for a file that is too large to be ours, or that does not unpack. */
export interface ZippedFile {
  name: string;
  read(): Promise<Buffer | undefined>;
  sha256(): Promise<string | undefined>;
}

export interface HashedFile {
  name: string;
  sha256: string | undefined;
}

export async function isZip(path: string): Promise<boolean> {
  return (await buffer(createReadStream(path, { end: 1 }))).toString('latin1') === 'PK';
}

export async function hashEach(files: readonly ZippedFile[]): Promise<HashedFile[]> {
  const hashed: HashedFile[] = [];
  for (const { name, sha256 } of files) hashed.push({ name, sha256: await sha256() });
  return hashed;
}

function toFile(zip: ZipFile, entry: Entry, name: string): ZippedFile {
  const unpack = async <Value>(consume: (body: Readable) => Promise<Value>): Promise<Value | undefined> =>
    entry.uncompressedSize > MAX_BYTES
      ? undefined
      : zip
          .openReadStreamPromise(entry)
          .then(consume)
          .catch(() => undefined);
  return { name, read: () => unpack(buffer), sha256: () => unpack(sha256Of) };
}

/** The folders that hold everything, as `office/` does in a zip that was made of an unzipped folder. */
function sharedFolder(names: readonly string[]): string {
  const [folder] = /^[^/]+\//.exec(names[0] ?? '') ?? [];
  if (!folder || !names.every((name) => name.startsWith(folder))) return '';
  return folder + sharedFolder(names.map((name) => name.slice(folder.length)));
}

/** Gives `work` a zip's files, named as they were before anyone unzipped it and zipped it again. */
export async function withZip<Result>(
  path: string,
  work: (files: ZippedFile[]) => Promise<Result>,
): Promise<Result> {
  function damaged(): never {
    throw new SetupError(`${path} is a zip that is damaged or cut short.`);
  }
  async function list(zip: ZipFile): Promise<Entry[]> {
    const entries: Entry[] = [];
    for await (const entry of zip.eachEntry()) {
      const isFolder = entry.fileName.endsWith('/') && entry.uncompressedSize === 0;
      if (!isFolder && !CLUTTER.test(entry.fileName)) entries.push(entry);
    }
    return entries;
  }
  const zip = await openPromise(path, { autoClose: false }).catch(damaged);
  try {
    const entries = await list(zip).catch(damaged);
    if (!entries.every((entry) => entry.canDecodeFileData()))
      throw new SetupError(
        `${path} has a password, or a kind of compression that cannot be read. Unzip it, and zip it again with neither.`,
      );
    if (entries.length === 1 && entries[0]?.fileName.endsWith('.zip'))
      throw new SetupError(`${path} holds only another zip. Unzip it, and verify that one.`);
    const { length } = sharedFolder(entries.map(({ fileName }) => fileName));
    return await work(entries.map((entry) => toFile(zip, entry, entry.fileName.slice(length))));
  } finally {
    zip.close();
  }
}
