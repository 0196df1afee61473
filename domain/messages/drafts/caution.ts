import { may } from '../../contracts/rights.ts';
import { isMuted } from '../../contracts/switch-reminders.ts';
import type { MessageScene } from '../readers.ts';
import { type DraftReader, mailable } from './draft.ts';

export const SIDE_UNKNOWN = 'The contract does not say which side we represent';

/** The team has asked for quiet, or has not yet said who its clients are. */
export function cautionAbout({ contract }: MessageScene, readers: readonly DraftReader[]): string | null {
  const outsiders = mailable(readers).filter(({ relation }) => !may(relation, 'internal'));
  if (outsiders.length === 0) return null;
  if (contract.sideAssumed) return SIDE_UNKNOWN;
  if (!contract.clientReminders) return 'Client reminders are off for this contract';
  const muted = outsiders.find(({ email, relation }) => email && isMuted(contract, email, relation));
  return muted ? `Reminders are off for ${muted.called}` : null;
}
