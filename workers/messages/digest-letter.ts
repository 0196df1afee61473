import pLimit from 'p-limit';
import { z } from 'zod';
import type { CalendarDate, Instant } from '#domain/calendar/dates.ts';
import { wallClockAt } from '#domain/calendar/wall-clock.ts';
import { planOffer } from '#domain/contracts/change-plan/offer.ts';
import { isPressing } from '#domain/contracts/change-plan/unsettled.ts';
import { datesNeeded } from '#domain/contracts/dates-needed.ts';
import { may } from '#domain/contracts/rights.ts';
import { dueSteps } from '#domain/messages/due-steps.ts';
import { recordReminder } from '#domain/messages/record-reminder.ts';
import { unlessUnreadable } from '#event-store/repository.ts';
import { dueContracts } from '#projections/messages/digest-candidates.ts';
import type { ReminderParts } from '../dependencies.ts';
import type { AfterDelivery } from '../outbox/delivery.ts';
import type { Composer } from '../outbox/letter.ts';
import { linkForMail } from '../people/links.ts';
import { loadStanding } from '../people/reader.ts';
import { findRecipients } from '../people/recipients.ts';
import { type DigestEntry, digestLetter } from './digest-wording.ts';

export const DIGEST = 'digest';

export const MAX_DIGEST_CONTRACTS = 200;

/** Several digests are written at once, and must leave database connections for the API. */
const STREAMS_AT_ONCE = 2;

const digestDetails = z.object({ at: z.iso.datetime() });

/** The outbox takes a key only once, which is all that makes it one digest a day. */
export function digestKey(day: CalendarDate, email: string): string {
  return `${DIGEST}:${day}:${email}`;
}

const dayOf = (key: string): CalendarDate => key.split(':')[1] ?? '';

async function entryFor(
  parts: ReminderParts,
  contractId: string,
  email: string,
  at: Instant,
): Promise<DigestEntry | null> {
  const standing = await loadStanding(parts, contractId, email);
  if (!standing || standing.stop || standing.muted) return null;
  const { contract, relation, agentAccount } = standing;
  const now = wallClockAt(at, contract.property.timeZone);
  const steps = dueSteps(contract, relation, now);
  const dates = may(relation, 'internal')
    ? { dates_needed: datesNeeded(contract), plan_offer: planOffer(contract) }
    : {};
  if (steps.length === 0 && !isPressing(dates)) return null;
  const agentName = contract.agent.name ?? agentAccount?.name ?? null;
  return {
    contract,
    agentName,
    relation,
    now,
    steps,
    ...dates,
    linkUrl: await linkForMail(parts, standing, email),
  };
}

/** A digest speaks of the instant for which it was queued, whatever the sender's clock says. */
export function digestComposer(parts: ReminderParts): Composer {
  return async ({ key, to: email, details }) => {
    const { at } = digestDetails.parse(details);
    const [recipient] = await findRecipients(parts.db, [email]);
    if (!recipient?.enabled) return null;

    const { ids, total } = await dueContracts(parts.db, { email, at, limit: MAX_DIGEST_CONTRACTS });
    const found = await pLimit(STREAMS_AT_ONCE).map(ids, (id) =>
      unlessUnreadable(entryFor(parts, id, email, at)),
    );
    const entries = found.filter((entry) => entry !== null);
    if (entries.length === 0) return null;

    const { publicUrl } = parts;
    return digestLetter({
      day: dayOf(key),
      entries,
      omitted: total - ids.length,
      publicUrl,
      token: recipient.token,
    });
  };
}

/** Notes a digest in the activity of each contract that it listed. */
export function digestRecorder({ activities }: ReminderParts): AfterDelivery {
  return async ({ key, to: email, about, ...outcome }) => {
    await pLimit(STREAMS_AT_ONCE).map(about, (contractId) =>
      activities.execute(contractId, {
        actor: { kind: 'system' },
        decide: (activity) => recordReminder(activity, { email, day: dayOf(key), ...outcome }),
      }),
    );
  };
}
