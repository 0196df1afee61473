// A token carries its own content, so nothing is stored. Its holder can read it, but cannot change it.
import { createHmac, timingSafeEqual } from 'node:crypto';
import { loadReceiptSecret } from '#workers/contracts/receipt-secret.ts';
import type { Dependencies } from '../dependencies.ts';

export type Signing = Pick<Dependencies, 'db' | 'clock'>;

/** What a token is for. It opens only with the same values. */
type Purpose = readonly (string | null)[];

async function tokenOf({ db }: Signing, purpose: Purpose, payload: string): Promise<string> {
  const hmac = createHmac('sha256', await loadReceiptSecret(db));
  return `${payload}.${hmac.update(JSON.stringify([...purpose, payload])).digest('base64url')}`;
}

export function signToken(
  deps: Signing,
  purpose: Purpose,
  content: object,
  validMs: number,
): Promise<string> {
  const expires = Date.parse(deps.clock()) + validMs;
  return tokenOf(deps, purpose, Buffer.from(JSON.stringify({ expires, ...content })).toString('base64url'));
}

/** Undefined for a token that has expired, or that was not signed for this purpose. */
export async function openToken<Content>(
  deps: Signing,
  purpose: Purpose,
  token: string,
): Promise<Content | undefined> {
  const [payload = ''] = token.split('.', 1);
  const [given, signed] = [Buffer.from(token), Buffer.from(await tokenOf(deps, purpose, payload))];
  if (given.length !== signed.length || !timingSafeEqual(given, signed)) return undefined;
  const content: Content & { expires: number } = JSON.parse(Buffer.from(payload, 'base64url').toString());
  return Date.parse(deps.clock()) < content.expires ? content : undefined;
}
