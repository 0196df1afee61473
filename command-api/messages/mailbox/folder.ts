import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import PostalMime, { type Address } from 'postal-mime';

const MESSAGE_NAME = /^[\w-]{1,100}\.eml$/;

export interface StoredMessage {
  name: string;
  /** With its name, if it has one. */
  from: string;
  replyTo: string;
  to: string;
  subject: string;
  date: Date;
  text: string;
  html: string;
  attachments: { name: string; size: number }[];
}

function unlessMissing(error: NodeJS.ErrnoException): null {
  if (error.code === 'ENOENT') return null;
  throw error;
}

const addressesOf = (all: Address[] = []): string => all.map(({ address }) => address).join(', ');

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
  const mail = await PostalMime.parse(raw);
  const { from, subject = '(no subject)', date = '', text = '', html = '' } = mail;
  return {
    name,
    from: from?.name ? `${from.name} <${from.address}>` : (from?.address ?? ''),
    replyTo: addressesOf(mail.replyTo),
    to: addressesOf(mail.to),
    subject,
    date: new Date(date),
    text,
    html,
    attachments: mail.attachments.flatMap(({ filename, content }) =>
      filename ? { name: filename, size: Buffer.byteLength(content) } : [],
    ),
  };
}
