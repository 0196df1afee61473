import { accept, type Decision } from '../decision.ts';
import type { Account, AccountEvent, DatedProfile } from './account.ts';

/** Follows the identity provider, whose tokens carry the name and phone that it had when it issued them. */
export function updateProfile(account: Account, { name, phone, asOf }: DatedProfile): Decision<AccountEvent> {
  // Another device can hold a token from before the change.
  if (asOf <= account.asOf) return accept();
  // A provider that puts neither into its tokens has not erased them.
  if (name === null && phone === null) return accept();
  if (name === account.name && phone === account.phone) return accept();
  return accept({ type: 'ProfileUpdated', data: { name, phone, asOf } });
}
