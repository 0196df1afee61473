import { accept, type Decision } from '../decision.ts';
import type { Account, AccountEvent, DatedProfile } from './account.ts';

/** Updates the account's name and phone from an id token. */
export function updateProfile(account: Account, { name, phone, asOf }: DatedProfile): Decision<AccountEvent> {
  // Another device can hold a token from before the change.
  if (asOf <= account.asOf) return accept();
  // Some providers put neither in their tokens. That does not mean that they were erased.
  if (name === null && phone === null) return accept();
  if (name === account.name && phone === account.phone) return accept();
  return accept({ type: 'ProfileUpdated', data: { name, phone, asOf } });
}
