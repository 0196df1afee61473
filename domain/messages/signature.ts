import { accept, type Decision, refuse, refuseField } from '../decision.ts';
import type { Account, AccountEvent } from '../identity/account.ts';
import { formatPhone } from '../phone.ts';
import { looksLikeWiring, WIRING } from './merge/wiring.ts';

export function defaultSignature(account: Account | null): string {
  return [account?.name, account?.company, account?.phone && formatPhone(account.phone)]
    .filter(Boolean)
    .join('\n');
}

export const signatureOf = (account: Account | null): string =>
  account?.signature ?? defaultSignature(account);

export function changeSignature(account: Account | null, signature: string | null): Decision<AccountEvent> {
  if (!account) return refuse('not-found', 'You have no account');
  if (signature && looksLikeWiring(signature)) return refuseField('signature', WIRING);
  if (signature?.includes('{{')) return refuseField('signature', 'A signature cannot hold merge fields');
  return signature === account.signature
    ? accept()
    : accept({ type: 'SignatureChanged', data: { signature } });
}
