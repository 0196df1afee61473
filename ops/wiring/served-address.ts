import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

const fileIn = (dataDir: string): string => join(dataDir, 'served-at');

/** A command in another terminal lacks the server's `PORT`, yet the links in its mail must lead to that server. */
export function noteServedAddress(dataDir: string, publicUrl: string): Promise<void> {
  return writeFile(fileIn(dataDir), publicUrl);
}

/** Where a server on this data folder was last reached, if one has ever run. */
export async function lastServedAddress(dataDir: string): Promise<string | undefined> {
  const address = await readFile(fileIn(dataDir), 'utf8').catch(() => '');
  return URL.canParse(address) ? address : undefined;
}
