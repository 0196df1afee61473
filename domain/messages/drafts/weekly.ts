import { addDays, type CalendarDate, daysBetween, weekdayOf } from '../../calendar/dates.ts';
import { formatDay } from '../../calendar/format.ts';
import { todayAt } from '../../calendar/wall-clock.ts';
import { type Contract, closingDateOf, saleClosedOn } from '../../contracts/contract.ts';
import { toRecord } from '../../contracts/record.ts';
import { datesMissingFrom } from '../dates-missing.ts';
import { DAYS_AFTER_CLOSING } from '../due-steps.ts';
import type { MessageScene } from '../readers.ts';
import { peopleFor, type Template } from '../templates/template.ts';
import { attemptAt } from './attempt.ts';
import { cautionAbout } from './caution.ts';
import { draftReaders, type MessageDraft, progressOf } from './draft.ts';

const WEEKLY_UPDATE = 'weekly-update';

/** Friday's update may be followed by Monday's, but Sunday's should not be. */
const FEWEST_DAYS_BETWEEN = 3;

/** A week starts on Monday, at the property. */
export const weeklyId = (day: CalendarDate): string => `weekly:${addDays(day, -((weekdayOf(day) + 6) % 7))}`;

/** Null if the file has ended. One that nobody closes has its updates for as long as its clients get reminders. */
export const lastDayOfUpdates = (contract: Contract): CalendarDate | null =>
  contract.status === 'Pending' && !contract.archive && saleClosedOn(contract) === null
    ? addDays(closingDateOf(contract), DAYS_AFTER_CLOSING)
    : null;

export const takesWeeklyUpdates = ({ contract, today }: MessageScene): boolean =>
  today <= (lastDayOfUpdates(contract) ?? '');

function untimely({ contract, activity: { correspondence }, today }: MessageScene): string | null {
  if (closingDateOf(contract) < today) return 'The closing date has passed';
  const last = correspondence.drafts.get(attemptAt(correspondence, weeklyId(addDays(today, -7))).draftId);
  if (!last || last.how === 'discarded') return null;
  const sentOn = todayAt(last.at, contract.property.timeZone);
  return daysBetween(sentOn, today) < FEWEST_DAYS_BETWEEN
    ? `The last update went on ${formatDay(sentOn)}`
    : null;
}

/** This week's update for an open file's own clients, whether it has gone or not. */
export function weeklyUpdate(scene: MessageScene, templates: readonly Template[]): MessageDraft | null {
  const template = templates.find(({ id }) => id === WEEKLY_UPDATE);
  if (!template || !takesWeeklyUpdates(scene)) return null;
  const attempt = attemptAt(scene.activity.correspondence, weeklyId(scene.today));
  const id = attempt.draftId;
  const clients = draftReaders(scene, peopleFor({ to: ['clients'] }, toRecord(scene.contract, 'agent')));
  const { readers, outcome } = progressOf(scene, id, clients);
  const caution =
    cautionAbout(scene, readers) ??
    untimely(scene) ??
    datesMissingFrom(scene, template, readers) ??
    attempt.caution;
  return { id, kind: 'weekly', template, stepId: null, readers, caution, outcome };
}
