import { VisuallyHidden } from '@mantine/core';
import {
  IconCheck,
  IconCircleDashed,
  IconClock,
  IconFlagFilled,
  IconMail,
  IconNotes,
  IconPhone,
  IconPin,
  type TablerIcon,
} from '@tabler/icons-react';
import { memo, type ReactNode } from 'react';
import { shallowEqual } from 'react-redux';
import { Link } from 'react-router-dom';
import { formatDay, formatMonthDay, formatTime } from '#domain/calendar/format.ts';
import { formatSpan } from '#domain/calendar/format-span.ts';
import { formatPhone, phoneLink } from '#domain/phone.ts';
import { formatStreet } from '#domain/places/address.ts';
import { TIME_ZONE_NAMES } from '#domain/places/time-zones.ts';
import { type MessageStart, useWriteMessage } from '#web/shared/contract/write-message.ts';
import { IconButton, IconLink } from '#web/shared/ui/icon-button.tsx';
import { dueWords, shortDay } from '../due-wording.ts';
import { SnoozeButton } from '../snooze-button.tsx';
import { AssigneeMenu } from '../todos/assignee-menu.tsx';
import type { Item, Who } from './items.ts';
import classes from './row.module.css';
import type { Triage } from './use-triage.ts';

const KINDS: Record<Item['kind'], { label: string; Icon: TablerIcon }> = {
  deadline: { label: 'Contract deadline', Icon: IconFlagFilled },
  target: { label: 'Target', Icon: IconCircleDashed },
  todo: { label: 'To-do', Icon: IconPin },
  appointment: { label: 'Appointment', Icon: IconClock },
};

const nameOf = ({ title, source }: Item): string => `${title}, ${formatStreet(source)}`;

function remarksOf(item: Item, leftBy: string | undefined): string {
  const { time, snoozedUntil, source } = item;
  const zone = TIME_ZONE_NAMES[source.time_zone];
  const until = item.kind === 'appointment' && item.source.end_time;
  return [
    time && `${until ? formatSpan(time, until) : formatTime(time)} ${zone}`,
    'closed_on' in source && source.closed_on && `Closed ${formatMonthDay(source.closed_on)}`,
    leftBy && `Left by ${leftBy}`,
    snoozedUntil && `Snoozed until ${shortDay(snoozedUntil)}`,
  ]
    .filter(Boolean)
    .join(' · ');
}

const wordsOf = ({ role, name, via }: Who): string =>
  [role, name && (via ? `via ${name}` : name)].filter(Boolean).join(' · ');

function Responsible({ item, triage }: Pick<ItemRowProps, 'item' | 'triage'>): ReactNode {
  const words =
    item.kind === 'appointment' ? (item.source.place ?? 'At the property') : item.who && wordsOf(item.who);
  if (item.kind !== 'todo') return <span title={words ?? undefined}>{words}</span>;
  return (
    <AssigneeMenu
      todo={item.source}
      changes={triage.changes}
      button={
        <button
          type="button"
          aria-label={`${words}, hand over: ${nameOf(item)}`}
          aria-keyshortcuts="A"
          title="Hand over (A)"
        >
          {words}
        </button>
      }
    />
  );
}

/** A to-do's title is for the team alone, so only a step gives the message its subject. */
function messageAbout({ kind, source }: Item): MessageStart {
  const { contract_id } = source;
  if (kind === 'todo') return { contract_id, colleague: source.assignee.email };
  return { contract_id, step_id: 'step_id' in source ? source.step_id : null };
}

function Actions({
  item,
  triage,
  mayEdit,
  isSelecting,
}: Pick<ItemRowProps, 'item' | 'triage' | 'mayEdit' | 'isSelecting'>): ReactNode {
  const name = nameOf(item);
  const { who } = item;
  const whom = who?.name ?? who?.role;
  const write = useWriteMessage();
  return (
    <div className={`${classes.actions} no-print`}>
      {who?.phone && (
        <IconLink
          className={classes.call}
          icon={IconPhone}
          href={phoneLink(who.phone)}
          label={`Call ${whom}: ${name}`}
          title={`Call ${whom}, ${formatPhone(who.phone)} (C)`}
          aria-keyshortcuts="C"
        />
      )}
      {mayEdit && write && item.kind !== 'appointment' && (
        <IconButton
          className={classes.write}
          icon={IconMail}
          label={`Write: ${name}`}
          title="Write a message (W)"
          aria-keyshortcuts="W"
          onClick={() => write(messageAbout(item))}
        />
      )}
      {mayEdit && (
        <IconButton
          className={classes.note}
          icon={IconNotes}
          label={`Note: ${name}`}
          title="Write a note (N)"
          aria-keyshortcuts="N"
          onClick={() => triage.note(item.source)}
        />
      )}
      {(item.kind === 'target' || item.kind === 'todo') && (
        <span className={classes.snooze}>
          <SnoozeButton
            of={name}
            today={item.today}
            snoozedUntil={item.snoozedUntil}
            shortcut="S"
            onChange={(until) => triage.changes.snooze(item.source, until)}
          />
        </span>
      )}
      {item.kind !== 'appointment' && (
        <button
          type="button"
          className={classes.done}
          aria-label={`Done: ${name}`}
          aria-keyshortcuts={isSelecting ? undefined : 'D'}
          // Ignores the second click of a double click: by then the next row may be under the pointer.
          onClick={({ detail: clicks }) => clicks < 2 && triage.finish([item])}
        >
          <IconCheck size={14} aria-hidden />
          <span>Done</span>
        </button>
      )}
    </div>
  );
}

interface ItemRowProps {
  item: Item;
  /** Of the link that opens its file. */
  search: string;
  replace: boolean;
  onOpen(item: Item): void;
  isOpen: boolean;
  onFocus(item: Item): void;
  mayEdit: boolean;
  selected: boolean;
  /** While any row is selected, D is for the selection. */
  isSelecting: boolean;
  onSelect(item: Item, selected: boolean): void;
  /** The name of the former colleague whose to-do it was. */
  leftBy: string | undefined;
  triage: Triage['ofRows'];
}

function Row({
  item,
  search,
  replace,
  onOpen,
  isOpen,
  onFocus,
  mayEdit,
  selected,
  isSelecting,
  onSelect,
  leftBy,
  triage,
}: ItemRowProps): ReactNode {
  const { kind, title, date, today, readersToday, overdue, source } = item;
  const { label, Icon } = KINDS[kind];
  const remarks = remarksOf(item, leftBy);
  return (
    <li
      className={classes.row}
      data-row={item.key}
      data-kind={kind}
      data-late={overdue}
      aria-current={isOpen || undefined}
      onFocus={() => onFocus(item)}
    >
      <span className={classes.mark} title={label}>
        <Icon size={15} aria-hidden />
        {kind !== 'appointment' && (
          <input
            type="checkbox"
            className="no-print"
            aria-label={`Select ${nameOf(item)}`}
            aria-keyshortcuts="X"
            checked={selected}
            onChange={({ currentTarget }) => onSelect(item, currentTarget.checked)}
          />
        )}
      </span>
      <div className={classes.what}>
        <Link
          to={{ search }}
          replace={replace}
          onClick={() => onOpen(item)}
          preventScrollReset
          data-row-main
          title={title}
        >
          <VisuallyHidden>{label}: </VisuallyHidden>
          {title}
          <VisuallyHidden>, {formatStreet(source)}</VisuallyHidden>
        </Link>
        {remarks && <small>{remarks}</small>}
      </div>
      <span className={classes.file} aria-hidden>
        {formatStreet(source)}
      </span>
      <div className={classes.who}>
        <Responsible item={item} triage={triage} />
      </div>
      {date && (
        <time className={classes.due} dateTime={date} title={formatDay(date)}>
          {dueWords(date, today, readersToday, overdue)}
        </time>
      )}
      <Actions item={item} triage={triage} mayEdit={mayEdit} isSelecting={isSelecting} />
    </li>
  );
}

/** A row is drawn again only when it changes, so that Done takes no longer on a long list. Pass it stable functions. */
export const ItemRow = memo(
  Row,
  ({ item: was, ...before }, { item, ...after }) =>
    shallowEqual(before, after) && JSON.stringify(was) === JSON.stringify(item),
);
