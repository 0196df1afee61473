import { existsSync } from 'node:fs';
import { mkdir, open, readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Transport } from './transport.ts';

const stampOf = (time: Date): string => time.toISOString().replace(/[-:.]/g, '');

/** Only files named like ours are ever deleted from the folder. */
const OUR_NAME = /^\d{8}T\d{9}Z-[\w-]+\.eml$/;

/** Writes each message to `folder` as `TIME-ID.eml`, so that names sort in the order of sending. */
export function fileTransport(folder: string): Transport {
  let lastMs = 0;
  return {
    name: 'files',
    async send({ id, raw }): Promise<void> {
      lastMs = Math.max(Date.now(), lastMs + 1);
      const name = `${stampOf(new Date(lastMs))}-${id}.eml`;
      // Messages hold sign-in codes, so only the owner may read them. The rename hides partial writes.
      await mkdir(folder, { recursive: true, mode: 0o700 });
      const draft = join(folder, `.${id}.draft`);
      const file = await open(draft, 'w', 0o600);
      try {
        await file.writeFile(raw);
        await file.datasync();
      } catch (error) {
        await rm(draft);
        throw error;
      } finally {
        await file.close();
      }
      await rename(draft, join(folder, name));
    },
    async discard(before, stopping): Promise<void> {
      const names = existsSync(folder) ? await readdir(folder) : [];
      const oldest = stampOf(before);
      for (const name of names.filter((each) => OUR_NAME.test(each) && each < oldest)) {
        if (stopping.aborted) return;
        await rm(join(folder, name), { force: true });
      }
    },
    close(): void {},
  };
}
