import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import PostalMime from 'postal-mime';

const MESSAGE_NAME = /^[\w-]{1,100}\.eml$/;

export interface StoredMessage {
  name: string;
  to: string;
  subject: string;
  date: Date;
  text: string;
  html: string;
}

function unlessMissing(error: NodeJS.ErrnoException): null {
  if (error.code === 'ENOENT') return null;
  throw error;
}

/** Newest first. */
export async function messageNames(folder: string): Promise<string[]> {
  const names = (await readdir(folder).catch(unlessMissing)) ?? [];
  return names
    .filter((name) => MESSAGE_NAME.test(name))
    .sort()
    .reverse();
}

export async function readMessage(folder: string, name: string): Promise<StoredMessage | null> {
  const raw = MESSAGE_NAME.test(name) && (await readFile(join(folder, name)).catch(unlessMissing));
  if (!raw) return null;
  const { to = [], subject = '(no subject)', date = '', text = '', html = '' } = await PostalMime.parse(raw);
  return { name, to: to.map(({ address }) => address).join(', '), subject, date: new Date(date), text, html };
}
