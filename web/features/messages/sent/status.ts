import type { CopyRecord } from '#domain/messages/message-record.ts';
import type { Tone } from '#web/shared/ui/badge.tsx';

export const STATUSES: Record<CopyRecord['status'], { label: string; tone: Tone; meaning?: string }> = {
  queued: { label: 'Sending', tone: 'blue' },
  delayed: {
    label: 'Delayed',
    tone: 'yellow',
    meaning: 'The mail server has not taken it yet. We keep trying.',
  },
  sent: { label: 'Sent', tone: 'green' },
  local: { label: 'Not e-mailed', tone: 'grey', meaning: "It went only to this server's local mailbox." },
  failed: { label: 'Failed', tone: 'red' },
  copied: {
    label: 'Copied',
    tone: 'grey',
    meaning: 'It was copied to be sent by hand, and not e-mailed from here.',
  },
};

/** A delay is no event, so no live update tells of it. */
export const DELAY_POLLING = { pollingInterval: 15_000, skipPollingIfUnfocused: true };
