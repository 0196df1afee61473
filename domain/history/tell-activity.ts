import { formatDate } from '../calendar/format.ts';
import type { ActivityEvent } from '../contracts/activity/activity.ts';
import { isAppointmentEvent } from '../contracts/activity/appointment.ts';
import { EXPORT_NAMES } from '../contracts/activity/export-formats.ts';
import type { Lapse } from '../contracts/activity/link.ts';
import { isMessageEvent } from '../contracts/activity/message.ts';
import { isNoteEvent } from '../contracts/activity/note.ts';
import { isTodoEvent } from '../contracts/activity/todo.ts';
import { nameAndAddress } from '../people/name-party.ts';
import { tellAppointment } from './tell-appointments.ts';
import type { Telling } from './tell-change.ts';
import { tellNote, tellSnooze, tellTodo } from './tell-daily-work.ts';
import { tellMail } from './tell-mail.ts';
import { tellMessage } from './tell-messages.ts';

const LAPSES: Record<Lapse, string> = {
  access: 'Someone who had seen the old one lost their access to the contract.',
  restore: 'The server was restored from a backup, which ends every link.',
};

/** A new type of event does not compile until it has its sentence here. */
export function tellActivity(event: ActivityEvent): Telling {
  if (isAppointmentEvent(event)) return tellAppointment(event);
  if (isTodoEvent(event)) return tellTodo(event);
  if (isNoteEvent(event)) return tellNote(event);
  if (isMessageEvent(event)) return tellMessage(event);
  if (event.type === 'StepSnoozed') return tellSnooze(event);
  const { type, data } = event;
  const kind = 'reminder';
  switch (type) {
    case 'ReminderSent': {
      const what = `the reminder of ${formatDate(data.day)}`;
      return { kind, sentence: tellMail(data, what, `Sent ${what} to ${data.email}.`) };
    }
    case 'ReminderFailed':
      return {
        kind,
        sentence: `Could not deliver the reminder of ${formatDate(data.day)} to ${data.email}.`,
        why: data.reason,
      };
    case 'AmendmentNoticeSent':
      return {
        kind,
        sentence: tellMail(data, 'word of an amendment', `Told ${data.email} of an amendment by e-mail.`),
      };
    case 'AmendmentNoticeFailed':
      return { kind, sentence: `Could not deliver word of an amendment to ${data.email}.`, why: data.reason };
    case 'RemindersStopped':
      return { kind, sentence: `Stopped reminders to ${data.email}.`, why: 'The recipient asked for it.' };
    case 'RecipientDisowned':
      return {
        kind,
        sentence: `Stopped reminders to ${data.email}.`,
        why: 'The recipient said that they have nothing to do with this contract.',
      };
    case 'RemindersResumed':
      return { kind, sentence: `Resumed reminders to ${data.email}.`, why: 'The recipient asked for it.' };
    case 'LinkGiven': {
      const whom = nameAndAddress(data) ?? 'a party';
      return data.replaces
        ? { kind: 'people', sentence: `Replaced the link of ${whom}.`, why: LAPSES[data.replaces] }
        : { kind: 'people', sentence: `Gave ${whom} a read-only link.` };
    }
    case 'LinkShown':
      return { kind: 'people', sentence: `Saw the link of ${nameAndAddress(data) ?? 'a party'}.` };
    case 'LinkRevoked':
      return { kind: 'people', sentence: `Revoked the link of ${nameAndAddress(data) ?? 'a party'}.` };
    case 'LinkInvitationSent':
      return {
        kind: 'people',
        sentence: tellMail(
          data,
          'an invitation with a link',
          `Sent ${data.email} an invitation with their link.`,
        ),
      };
    case 'LinkInvitationFailed':
      return {
        kind: 'people',
        sentence: `Could not deliver the invitation to ${data.email}.`,
        why: data.reason,
      };
    case 'HistoryExported':
      return {
        kind: 'export',
        sentence: `Exported the history up to version ${data.version} as ${EXPORT_NAMES[data.format]}.`,
      };
    default:
      throw new Error(`The activity event ${type satisfies never} has no sentence.`);
  }
}
