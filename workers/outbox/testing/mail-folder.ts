import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import PostalMime from 'postal-mime';
import { vi } from 'vitest';

export async function parseMail(raw) {
  const mail = await PostalMime.parse(raw);
  return {
    to: mail.to?.map((recipient) => recipient.address).join(', '),
    from: mail.from?.address,
    fromName: mail.from?.name,
    replyTo: mail.replyTo?.map(({ address }) => address).join(', '),
    attachments: mail.attachments.map(({ filename, mimeType, content }) => ({
      filename,
      mimeType,
      content: Buffer.from(content),
    })),
    subject: mail.subject,
    text: mail.text ?? '',
    html: mail.html ?? '',
    calendar: mail.attachments.find(({ mimeType }) => mimeType === 'text/calendar'),
    messageId: mail.messageId,
    headers: Object.fromEntries(mail.headers.map(({ key, value }) => [key, value])),
  };
}

// A test that waits for a message would otherwise parse all of them at each look. A file never changes once it is named.
const parsed = new Map();

function parseFile(path) {
  if (!parsed.has(path)) parsed.set(path, readFile(path).then(parseMail));
  return parsed.get(path);
}

/** The messages in a mail folder, oldest first; with `to`, only those for that address. */
export async function readMail(folder, to?) {
  const names = await readdir(folder).catch((error) =>
    error.code === 'ENOENT' ? [] : Promise.reject(error),
  );
  const files = names.filter((name) => name.endsWith('.eml')).sort();
  const mails = await Promise.all(files.map((name) => parseFile(join(folder, name))));
  return mails.filter((mail) => to === undefined || mail.to === to);
}

/** Waits until `to` has `count` messages (those matching `subject`, if given), and gives the newest. */
export function waitForMail(folder, to, { subject = /(?:)/, count = 1 } = {}) {
  return vi.waitFor(
    async () => {
      const mails = (await readMail(folder, to)).filter((mail) => mail.subject.match(subject));
      if (mails.length < count) throw new Error(`${to} has ${mails.length} of ${count} messages.`);
      return mails.at(-1);
    },
    { timeout: 20_000, interval: 50 },
  );
}

/** The one six-digit number in a message's text. */
export function codeIn(mail) {
  const codes = mail.text.match(/\b\d{6}\b/g) ?? [];
  if (codes.length !== 1) throw new Error(`Expected one code, and found ${codes.length}.`);
  return codes[0];
}
