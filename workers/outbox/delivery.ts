import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { Routed } from '#domain/mail-route.ts';
import type { Clock } from '#event-store/clock.ts';
import { isOutage } from '#event-store/postgres/outage.ts';
import { UnreadableStream } from '#event-store/repository.ts';
import type { Database } from '#projections/database.ts';
import { isViewAway } from '#projections/runner/upgrade/away.ts';
import { type Attempt, type Claim, finish, putBack, recordAttempt, release } from './claims.ts';
import type { Composer } from './letter.ts';
import { buildMessage } from './message.ts';
import { MessageRefused, type Transport } from './transport.ts';

const SEND_TIMEOUT_MS = 20_000;
const RECORD_AGAIN_MS = 250;
const VIEW_AWAY_PAUSE_MS = 5000;
const FIRST_PAUSE_MS = 2000;
const LONGEST_PAUSE_MS = 15 * 60_000;
/** About three days of trying, which outlasts a provider's daily quota. */
const MAX_ATTEMPTS = 300;

/** Longer than any one attempt, and short enough that a killed worker's mail is soon taken over. */
export const leaseMsFor = (sendTimeoutMs = SEND_TIMEOUT_MS): number => sendTimeoutMs + 10_000;

export interface Delivery extends Routed {
  key: string;
  to: string;
  about: string[];
  /** Null when the mail was sent. */
  error: string | null;
}

export type AfterDelivery = (delivery: Delivery) => Promise<void>;

export interface MailerDependencies {
  db: Database;
  transport: Transport;
  /** By kind. Mail of any other kind is left for a process that knows it. */
  composers: Record<string, Composer>;
  afterDelivery?: Record<string, AfterDelivery>;
  /** `Name <address>`, or a bare address. */
  from: string;
  clock: Clock;
  logger: Logger;
  sendTimeoutMs?: number;
}

/** The error's message, without control characters and cut to 300 characters. */
function reasonOf(error: unknown): string {
  const text = error instanceof Error ? error.message || error.name : String(error);
  return text.replace(/[\p{Cc}\p{Cs}]+/gu, ' ').replace(/^(.{300}).+/su, '$1');
}

/** Undefined if the letter cannot be written until a view has been rebuilt. */
async function attempt(deps: MailerDependencies, claim: Claim): Promise<Attempt | undefined> {
  const { key, to, details, messageId } = claim;
  let { about } = claim;
  if (claim.expired) return { outcome: claim.error ? 'failed' : 'dropped', error: claim.error, about };

  const signal = AbortSignal.timeout(deps.sendTimeoutMs ?? SEND_TIMEOUT_MS);
  try {
    const letter = await deps.composers[claim.kind]?.({ key, to, details });
    if (!letter) return { outcome: 'dropped', error: claim.error, about: [] };
    about = letter.about ?? [];
    const message = await buildMessage(letter, { id: messageId, from: deps.from, to, date: deps.clock() });
    await deps.transport.send(message, signal);
    return { outcome: 'sent', error: null, about, via: deps.transport.name };
  } catch (error) {
    if (isViewAway(error)) return undefined;
    const refused = error instanceof MessageRefused;
    const final = (refused && error.permanent) || claim.attempts >= MAX_ATTEMPTS;
    const reason = signal.aborted && !refused ? 'The mail server did not answer in time.' : reasonOf(error);
    deps.logger.warn({ kind: claim.kind, messageId, reason, final }, 'mail was not sent');
    return {
      outcome: final ? 'failed' : null,
      error: reason,
      about,
      serverFailed: !refused && !(error instanceof UnreadableStream),
    };
  }
}

/** An unrecorded mail would be sent twice, so retry through a database outage until the lease ends. */
async function untilRecorded(record: () => Promise<void>, leaseEnds: number): Promise<void> {
  for (;;) {
    try {
      return await record();
    } catch (error) {
      if (!isOutage(error) || performance.now() > leaseEnds) throw error;
      await sleep(RECORD_AGAIN_MS);
    }
  }
}

/** Sends a claimed mail and runs its `AfterDelivery`. If either fails, schedules a retry with back-off. */
export async function deliver(deps: MailerDependencies, claim: Claim): Promise<void> {
  const { db, clock, logger } = deps;
  const afterDelivery = deps.afterDelivery?.[claim.kind];
  const tryLater = (): Promise<void> => {
    const pauseMs = Math.min(FIRST_PAUSE_MS * 2 ** (claim.attempts - 1), LONGEST_PAUSE_MS);
    return release(db, claim, new Date(Date.parse(clock()) + pauseMs).toISOString());
  };

  let result: Attempt = claim;
  if (claim.outcome === null) {
    const leaseEnds = performance.now() + leaseMsFor(deps.sendTimeoutMs);
    const tried = await attempt(deps, claim);
    if (!tried) return putBack(db, claim, new Date(Date.parse(clock()) + VIEW_AWAY_PAUSE_MS).toISOString());
    result = tried;
    const finished = result.outcome === 'dropped' || (result.outcome !== null && !afterDelivery);
    const record = (): Promise<void> => recordAttempt(db, claim, result, finished);
    await (result.outcome === 'sent' ? untilRecorded(record, leaseEnds) : record());
    if (finished) return;
    if (result.outcome === null) return tryLater();
  }

  try {
    await afterDelivery?.({
      key: claim.key,
      to: claim.to,
      about: result.about,
      error: result.error,
      ...(result.via && { via: result.via }),
    });
  } catch (err) {
    logger.error({ err, kind: claim.kind }, 'could not record a delivery');
    return tryLater();
  }
  await finish(db, claim);
}
