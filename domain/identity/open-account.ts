import { accept, type Decision } from '../decision.ts';
import type { Account, AccountEvent, DatedProfile } from './account.ts';

export function openAccount(
  account: Account | null,
  { email, name, phone, asOf }: { email: string } & DatedProfile,
): Decision<AccountEvent> {
  if (account) return accept();
  return accept({ type: 'AccountOpened', data: { email, name, phone, asOf } });
}
