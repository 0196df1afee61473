import { readFile, stat } from 'node:fs/promises';
import { type ReadSeal, readSeal } from '#command-api/audit/seals/read-seal.ts';
import { SetupError } from '../../setup-error.ts';
import { MAX_BYTES } from '../open-zip.ts';

export async function readSealAt(path: string): Promise<ReadSeal> {
  const found = await stat(path).catch(() => undefined);
  if (!found?.isFile()) throw new SetupError(`There is no file ${path}.`);
  if (found.size > MAX_BYTES) throw new SetupError(`${path} is over 200 MB, so it is not a seal.`);
  const bytes = await readFile(path).catch((error: Error) => {
    throw new SetupError(`${path} cannot be read (${error.message}).`);
  });
  return readSeal(path, bytes, SetupError);
}
