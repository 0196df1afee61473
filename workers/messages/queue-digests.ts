import { sql } from 'kysely';
import type { Instant } from '#domain/calendar/dates.ts';
import { type DigestDay, digestDayAt } from '#domain/messages/digest-day.ts';
import type { Database } from '#projections/database.ts';
import {
  defaultZones,
  dueAddresses,
  namedAddresses,
  type Occasion,
} from '#projections/messages/digest-candidates.ts';
import type { WorkerDependencies } from '../dependencies.ts';
import { type Mail, queueMails, usedKeys } from '../outbox/outbox.ts';
import { admitAddresses } from '../people/new-addresses.ts';
import { addRecipients, findRecipients } from '../people/recipients.ts';
import { DIGEST, digestKey } from './digest-letter.ts';

const ADDRESSES_AT_ONCE = 500;

/** A digest queued in the last second of its day still gets one attempt. */
const SHORTEST_LIFE_MS = 60_000;

interface Sweep extends Occasion {
  /** Looks only at the people on these contracts. */
  contractIds?: readonly string[] | undefined;
  stopping?: AbortSignal;
}

/** Queues the digests that are due at an instant and not yet queued for that local day. */
export async function queueDigests(
  { db, clock }: Pick<WorkerDependencies, 'db' | 'clock'>,
  sweep: Sweep,
): Promise<void> {
  const { at, contractIds, stopping } = sweep;
  // The sender checks expiry against the real clock, so add the time left in `at`'s day to the real time.
  const startedMs = Date.parse(clock());
  const days = new Map<string, DigestDay | null>();

  function digestFor(email: string, timeZone: string): Mail | null {
    if (!days.has(timeZone)) days.set(timeZone, digestDayAt(at, timeZone));
    const day = days.get(timeZone);
    if (!day) return null;
    const expiresAt = new Date(startedMs + Math.max(day.remainingMs, SHORTEST_LIFE_MS)).toISOString();
    return {
      key: digestKey(day.date, email),
      kind: DIGEST,
      to: email,
      details: { at, dayEnds: new Date(Date.parse(at) + day.remainingMs).toISOString() },
      expiresAt,
      bulk: true,
    };
  }

  async function unsentDigests(emails: string[]): Promise<Mail[]> {
    const zones = await defaultZones(db, emails);
    for (const { email, enabled, time_zone } of await findRecipients(db, [...zones.keys()])) {
      if (!enabled) zones.delete(email);
      else if (time_zone) zones.set(email, time_zone);
    }
    const digests = [...zones].flatMap(([email, timeZone]) => digestFor(email, timeZone) ?? []);
    const used = await usedKeys(
      db,
      digests.map(({ key }) => key),
    );
    return digests.filter(({ key }) => !used.has(key));
  }

  for (let after: string | undefined = ''; after !== undefined && !stopping?.aborted; ) {
    const emails = await namedAddresses(db, { after, limit: ADDRESSES_AT_ONCE, contractIds });
    await queueThoseDue(db, await unsentDigests(emails), sweep);
    after = emails[ADDRESSES_AT_ONCE - 1];
  }
}

/** For a simulated `at`: expires the unsent digests whose day has ended by then. */
export async function expireDigests(db: Database, at: Instant): Promise<void> {
  await sql`
    update mail_outbox set expires_at = '-infinity'
    where not finished and kind = ${DIGEST} and (details ->> 'dayEnds')::timestamptz <= ${at}
  `.execute(db);
}

async function queueThoseDue(db: Database, digests: Mail[], occasion: Occasion): Promise<void> {
  if (digests.length === 0) return;
  const due = await dueAddresses(
    db,
    digests.map(({ to }) => to),
    occasion,
  );
  if (due.length === 0) return;
  const agents = due.filter(({ account, email }) => account === email);
  const others = due.filter(({ account, email }) => account !== email);
  await db.transaction().execute(async (tx) => {
    const admitted = await admitAddresses(tx, others, occasion.at.slice(0, 10));
    const emails = new Set([...agents, ...admitted].map(({ email }) => email));
    await addRecipients(tx, [...emails]);
    await queueMails(
      tx,
      digests.filter(({ to }) => emails.has(to)),
    );
  });
}
