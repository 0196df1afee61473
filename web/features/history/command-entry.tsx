import { VisuallyHidden } from '@mantine/core';
import {
  IconBell,
  IconBuilding,
  IconCalendarEvent,
  IconCheckbox,
  IconClock,
  IconDownload,
  IconFlag,
  IconListCheck,
  IconMessage,
  IconPaperclip,
  IconPencil,
  IconSend,
  IconSignature,
  IconUsers,
  type TablerIcon,
} from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { formatInstant } from '#domain/calendar/format-instant.ts';
import type { ContractRecord } from '#domain/contracts/record.ts';
import { firstValuesOf } from '#domain/history/change-wording.ts';
import {
  type Command,
  type HistoryEntry,
  type Kind,
  throughKey,
  versionsOf,
  whoDid,
} from '#domain/history/entry.ts';
import { type HistoryFilters, historyPath } from '#web/shared/contract/history-path.ts';
import { Badge } from '#web/shared/ui/badge.tsx';
import classes from './history.module.css';
import { ReadValues } from './read-values.tsx';

const ICONS: Record<Kind, TablerIcon> = {
  date: IconCalendarEvent,
  amendment: IconSignature,
  step: IconListCheck,
  note: IconMessage,
  todo: IconCheckbox,
  appointment: IconClock,
  document: IconPaperclip,
  people: IconUsers,
  details: IconPencil,
  status: IconFlag,
  brokerage: IconBuilding,
  message: IconSend,
  reminder: IconBell,
  export: IconDownload,
};

const TEXT_LABELS: Partial<Record<string, string>> = {
  MessageWritten: 'As written',
  MessageSent: 'As sent',
  MessageCopied: 'As copied',
};

function FirstValues({ entry, stepId }: { entry: HistoryEntry; stepId: string | undefined }): ReactNode {
  const changes = entry.changes.filter(({ step_id }) => !stepId || step_id === stepId);
  return (
    <details className={classes.firstValues} open={Boolean(stepId)}>
      <summary>As first entered</summary>
      <dl>
        {firstValuesOf(changes).map(({ key, label, value }) => (
          <div key={key}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </details>
  );
}

/** Shortens a document's hash on screen. Copying and printing give the whole hash. */
function Sentence({ text }: { text: string }): ReactNode {
  const [before, hash, ...after] = text.split(/(?<=SHA-256 )([0-9a-f]{64})/);
  return (
    <p>
      {before}
      {hash && (
        <code className={classes.hash} title={hash}>
          {hash}
        </code>
      )}
      {after.join('')}
    </p>
  );
}

interface CommandEntryProps {
  contract: ContractRecord;
  entries: Command;
  /** The contract's version after the command. */
  version: number;
  filters: HistoryFilters;
  /** The faults that the hash chain check found. Each contains the id of its event. */
  faults: readonly string[];
  nameOf(email: string): string;
  /** A link to the filed document that has this hash, if there is one. */
  linkToFile(sha256: string): ReactNode;
}

/** One command in the history: who sent it, when, and what it changed. */
export function CommandEntry({
  contract,
  entries,
  version,
  filters,
  faults,
  nameOf,
  linkToFile,
}: CommandEntryProps): ReactNode {
  const [first] = entries;
  const who = whoDid(first);
  const when = formatInstant(first.recorded_at, contract.time_zone);
  // A reminder or an export makes no new version, so its link goes by time.
  const moment = first.activity ? { as_of: first.recorded_at } : { version: String(version) };
  return (
    <li className={classes.command} data-quiet={first.activity !== null}>
      <p className={classes.when}>
        <time dateTime={first.recorded_at}>{when}</time>
        {!first.activity && <span>{versionsOf(entries)}</span>}
      </p>
      <h3>
        {nameOf(who)}
        {/* A name can be changed, so the proof is the verified address. */}
        {!nameOf(who).includes(who) && <span> ({who})</span>}
        {first.acting_for && <span> for {nameOf(first.acting_for)}</span>}
        {first.key && <span>{throughKey(first)}</span>}
      </h3>
      <ul className={classes.sentences}>
        {entries.map((entry, index) => {
          const Icon = ICONS[entry.kind];
          return (
            <li key={entry.id} data-kind={entry.kind}>
              <Icon size={18} aria-hidden />
              <div>
                {faults.some((fault) => fault.includes(entry.id)) && <Badge tone="red">Altered</Badge>}
                <Sentence text={entry.sentence} />
                {entry.why && entry.why !== entries[index - 1]?.why && (
                  <p className={classes.why}>{entry.why}</p>
                )}
                {entry.text && (
                  <details className={classes.firstValues}>
                    <summary>{TEXT_LABELS[entry.type] ?? 'Its text'}</summary>
                    <p className={classes.text}>{entry.text}</p>
                  </details>
                )}
                {entry.type === 'ContractCreated' && <FirstValues entry={entry} stepId={filters.step_id} />}
                {entry.reading && linkToFile(entry.reading.sha256)}
                {entry.reading && <ReadValues reading={entry.reading} />}
              </div>
            </li>
          );
        })}
      </ul>
      <Link className={`${classes.then} no-print`} to={historyPath(contract, { ...filters, ...moment })}>
        As it stood<VisuallyHidden> at version {version}</VisuallyHidden>
      </Link>
    </li>
  );
}
