import { accept, type Decision } from '../decision.ts';
import type { Account, AccountEvent, Profile } from './account.ts';

export function openAccount(
  account: Account | null,
  user: { email: string } & Profile,
): Decision<AccountEvent> {
  if (account) return accept();
  return accept({ type: 'AccountOpened', data: { email: user.email, name: user.name, phone: user.phone } });
}
