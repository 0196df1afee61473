import type { Draft } from '#command-api/messages/drafts/schemas.ts';
import { formatShortDay, formatTime } from '#domain/calendar/format.ts';
import { todayAt } from '#domain/calendar/wall-clock.ts';
import type { MessageInput } from '#domain/messages/input.ts';
import { TIME_ZONE_NAMES } from '#domain/places/time-zones.ts';
import { useMailStatusQuery } from '#web/shared/mail/status.ts';
import { browserZone } from '#web/shared/ui/browser-zone.ts';
import { calledOf } from '../preview/problems.ts';
import { seenAddresses } from '../seen-addresses.ts';

export type { Draft };

/** What a user can change before sending. */
export type Words = Pick<Draft, 'template_id' | 'subject' | 'body'>;

export const keyOf = ({ contract_id, draft_id }: Draft): string => `${contract_id} ${draft_id}`;

export const mailedTo = ({ readers }: Draft): Draft['readers'] => readers.filter(({ no_mail }) => !no_mail);

export const namesOf = (readers: Draft['readers']): string => readers.map(calledOf).join(', ');

export function messageOf(draft: Draft, { template_id, subject, body }: Words = draft): MessageInput {
  const { contract_id, draft_id, step } = draft;
  const person_ids = mailedTo(draft).map(({ person_id }) => person_id);
  return {
    contract_id,
    draft_id,
    step_id: step?.step_id ?? null,
    person_ids,
    addresses: seenAddresses(mailedTo(draft)),
    template_id,
    subject,
    body,
  };
}

export function whyNow({ step }: Draft): string {
  if (!step) return '';
  return `“${step.title}” ${step.when === 'completed' ? 'was completed' : 'is due'} ${formatShortDay(step.date)}`;
}

/** What will become of a draft whose template is sent automatically. */
export function fateOf({ sends_itself, held }: Draft): string | null {
  if (!sends_itself) return held && `Waits for review. ${held}.`;
  const { by, date, time, time_zone } = sends_itself;
  const when = `${formatShortDay(date)} at about ${formatTime(time)} ${TIME_ZONE_NAMES[time_zone]} time`;
  return `Goes by itself from ${by.name ?? by.email} on ${when}.`;
}

const HOW = { sent: 'Sent', copied: 'Copied', discarded: 'Discarded', invited: 'Link sent' };

export function describeOutcome({ how, at, by }: NonNullable<Draft['outcome']>): string {
  const day = formatShortDay(todayAt(at, browserZone()));
  return `${HOW[how]} ${day}${by ? ` by ${by.name ?? by.email}` : ''}`;
}

/** Undefined until the server has said. If it cannot be asked, sending is tried. */
export function useHasMailServer(): boolean | undefined {
  const { data, isError } = useMailStatusQuery();
  return data ? data.delivery === 'smtp' : isError || undefined;
}
