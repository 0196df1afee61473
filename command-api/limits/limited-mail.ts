import { inboxOf } from '#domain/inbox.ts';
import type { SealedEvent } from '#event-store/event-store.ts';
import type { Database } from '#projections/database.ts';
import { queueMail } from '#projections/mail/outbox.ts';
import { DAY_MS, type Limit, LimitReached, requireRoom, spend } from './limits.ts';

interface LimitedMail {
  kind: string;
  /** Whoever caused the mail, and how many of its kind they may cause in a day. */
  sender: string;
  perDay: number;
  to: string;
  details: object;
}

/** For a reaction that writes to an address of a user's choosing. Past a limit the mail is left out. */
export async function queueLimitedMail(
  tx: Database,
  { id, recordedAt }: Pick<SealedEvent, 'id' | 'recordedAt'>,
  { kind, sender, perDay, to, details }: LimitedMail,
): Promise<void> {
  const limits: Limit[] = [
    { key: [kind, 'from', sender], max: perDay, windowMs: DAY_MS },
    { key: [kind, 'between', sender, inboxOf(to)], max: 3, windowMs: 7 * DAY_MS },
    { key: [kind, 'to', inboxOf(to)], max: 10, windowMs: DAY_MS },
  ];
  // `spend` alone relies on a rollback to undo a refused count, and the projector's transaction has to commit.
  try {
    await requireRoom(tx, limits, recordedAt);
  } catch (error) {
    if (error instanceof LimitReached) return;
    throw error;
  }
  await spend(tx, limits, recordedAt);
  const expiresAt = new Date(Date.parse(recordedAt) + 3 * DAY_MS).toISOString();
  await queueMail(tx, { key: `${kind}:${id}`, kind, to, details, expiresAt });
}
