import { emailOf } from '#domain/aggregate.ts';
import { formatDay } from '#domain/calendar/format.ts';
import type { ActivityEvent } from '#domain/contracts/activity/activity.ts';
import type { ContractEvent } from '#domain/contracts/events.ts';
import type { SealedEvent } from '#event-store/event-store.ts';
import { eventsByStream, eventsOf } from '#event-store/streams.ts';
import type { Injection } from '../faults/inject.ts';
import type { Copy } from '../site/mail-server.ts';
import { markIn } from './commands.ts';
import { grouped } from './grouped.ts';
import { type Breach, breach } from './guarantees.ts';

/** How long a worker that nothing hinders may take to record a mail, on a busy machine. */
const RECORDING_MS = 2000;

const amendmentMail = (to: string, contract: string | undefined, day: string): string =>
  `the mail to ${to} about the amendment of ${contract} signed on ${day}`;

const digest = (to: string): string => `the digest for ${to}`;

const webhookMail = (to: string | null): string => `the mail to ${to} about a new webhook`;

const webhookMailsDue = (log: readonly SealedEvent[]): string[] =>
  log.filter(({ type }) => type === 'WebhookAdded').map(({ actor }) => webhookMail(emailOf(actor)));

const keyMail = (to: string | null): string => `the mail to ${to} about a new API key`;
const invitation = (mark: string | undefined): string => `the invitation to ${mark}`;
const message = (to: string, subject: string): string => `the message "${subject}" to ${to}`;

/** Every appointment has one guest. */
const deskMailsDue = (log: readonly SealedEvent[]): string[] => [
  ...log.filter(({ type }) => type === 'ApiKeyMade').map(({ actor }) => keyMail(emailOf(actor))),
  ...eventsOf<ActivityEvent>(log).flatMap(({ type, data }) => {
    if (type === 'AppointmentBooked') return invitation(markIn(data));
    return type === 'MessageWritten' ? data.to.map(({ email }) => message(email, data.title)) : [];
  }),
];

/** The history must say once of each invitation and message that it was sent. */
export function checkRecorded(log: readonly SealedEvent[]): Breach[] {
  const events = eventsOf<ActivityEvent>(log);
  const sent = grouped(events, ({ type, data }) => {
    if (type === 'AppointmentNoticeSent') return data.appointmentId;
    return type === 'MessageSent' ? data.messageId : undefined;
  });
  return events.flatMap(({ type, data }) => {
    if (type !== 'AppointmentBooked' && type !== 'MessageWritten') return [];
    const times = sent.get(type === 'MessageWritten' ? data.messageId : data.appointmentId)?.length ?? 0;
    return times === 1 ? [] : breach('delivered', `"${data.title}" is recorded as sent ${times} times`);
  });
}

/** Computed from the log only, because the outbox is what is being tested. */
function amendmentMailsDue(log: readonly SealedEvent[]): string[] {
  return [...eventsByStream(eventsOf<ContractEvent>(log)).values()].flatMap(([created, ...rest]) => {
    if (created?.type !== 'ContractCreated') return [];
    const parties = created.data.parties.flatMap(({ email }) => email ?? []);
    return rest.flatMap((event) =>
      event.type === 'ContractAmended' && event.data.notify
        ? parties.map((to) => amendmentMail(to, markIn(created.data), formatDay(event.data.signedOn)))
        : [],
    );
  });
}

/** `digestsFor` lists the addresses whose digest is certainly due. For others it depends on the hour. */
export function checkDelivery(
  log: readonly SealedEvent[],
  digestsFor: readonly string[],
  copies: readonly Copy[],
): Breach[] {
  const due = grouped(
    [...amendmentMailsDue(log), ...webhookMailsDue(log), ...deskMailsDue(log), ...digestsFor.map(digest)],
    (name) => name,
  );
  const delivered = grouped(copies, ({ to, subject, text }) => {
    const day = /signed on ([^.]+)\./.exec(text.replace(/\s+/g, ' '))?.[1];
    if (day) return amendmentMail(to, markIn(subject), day);
    if (subject.startsWith('A webhook was added')) return webhookMail(to);
    if (subject.startsWith('A new API key')) return keyMail(to);
    if (subject.startsWith('Invitation: ')) return invitation(markIn(subject));
    if (/^A question, |: one more step is done$/.test(subject)) return message(to, subject);
    return digestsFor.includes(to) ? digest(to) : undefined;
  });
  return [...new Set([...due.keys(), ...delivered.keys()])].flatMap((name) => {
    const wanted = due.get(name)?.length ?? 0;
    const got = new Set(delivered.get(name)?.map(({ messageId }) => messageId)).size;
    if (got < wanted) return breach('delivered', `${name} never came`);
    if (got === wanted) return [];
    return wanted === 0
      ? breach('delivered', `${name} came, and nothing in the log calls for it`)
      : breach('repeats', `${name} came under ${got} Message-IDs`);
  });
}

const hinders = ({ part, targets, name }: Injection, worker: string): boolean =>
  part === 'postgres' ||
  name.startsWith('disk-') ||
  ((part === 'postgres link' || part === 'process') && targets.includes(worker));

/** Whether a fault prevented the sender from recording this copy, which excuses a duplicate. */
function isExcused({ answered, sender, at }: Copy, faults: readonly Injection[], leaseMs: number): boolean {
  if (!answered) return true;
  let recordedBy = at + RECORDING_MS;
  for (const fault of faults.toSorted((one, other) => one.from - other.from)) {
    if (fault.from > recordedBy || fault.to + RECORDING_MS < at || !hinders(fault, sender)) continue;
    // The server may still be reading a message whose sender has just died.
    if (/^(worker|api)-kill/.test(fault.name) && fault.from > at - RECORDING_MS) return true;
    recordedBy = Math.max(recordedBy, fault.to + RECORDING_MS);
  }
  // A worker that cannot reach the database for a whole lease looks crashed to the others.
  return recordedBy - at > leaseMs;
}

export function checkRepeats(
  copies: readonly Copy[],
  faults: readonly Injection[],
  leaseMs: number,
): Breach[] {
  return [...grouped(copies, ({ messageId }) => messageId).values()].flatMap((same) =>
    same
      .slice(0, -1)
      .filter((copy) => !isExcused(copy, faults, leaseMs))
      .map(({ messageId, to, sender }) =>
        breach('repeats', `${messageId} to ${to} came again, though ${sender} was told of it and lived`),
      ),
  );
}
