import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { existsSync } from 'node:fs';
import { link, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

/** The secret is stored beside the mail folder, and created on first use. Deleting its file revokes it. */
export async function loadMailboxSecret(dataDir: string): Promise<string> {
  const path = join(dataDir, 'mailbox.key');
  if (!existsSync(path)) {
    const draft = `${path}.${randomBytes(6).toString('hex')}`;
    await writeFile(draft, randomBytes(24).toString('base64url'), { mode: 0o600, flush: true });
    // Unlike a rename, a hard link never overwrites a file that a concurrent process has just written.
    await link(draft, path)
      .catch((error: unknown) => (existsSync(path) ? undefined : Promise.reject(error)))
      .finally(() => rm(draft));
  }
  return (await readFile(path, 'utf8')).trim();
}

export function isMailboxSecret(given: string, secret: string): boolean {
  const sha256 = (text: string): Buffer => createHash('sha256').update(text).digest();
  return secret !== '' && timingSafeEqual(sha256(given), sha256(secret));
}

/** The secret is in the query, which the request log leaves out. */
export function mailboxLink(publicUrl: string, secret: string): string {
  return new URL(`/mailbox?${new URLSearchParams({ key: secret })}`, publicUrl).href;
}
