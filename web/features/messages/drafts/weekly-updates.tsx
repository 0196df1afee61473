import { IconMailFast } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { formatStreet } from '#domain/places/address.ts';
import { count } from '#web/shared/contract/wording.ts';
import { Badge } from '#web/shared/ui/badge.tsx';
import { Empty, LoadFailure, Loading } from '#web/shared/ui/states.tsx';
import { useDrafts } from './api.ts';
import { BatchList } from './batch-list.tsx';
import type { RowWording } from './batch-row.tsx';
import { type Draft, mailedTo, namesOf } from './draft.ts';
import { type Row, useBatch } from './use-batch.ts';

const wordingOf = (draft: Draft): RowWording => ({
  title: formatStreet(draft),
  detail: mailedTo(draft).length > 0 && `To ${namesOf(mailedTo(draft))}`,
});

/** Sending changes no row's place, so that its outcome appears where it was. */
const byAddress = (one: Row, other: Row): number =>
  Number(mailedTo(one.draft).length === 0) - Number(mailedTo(other.draft).length === 0) ||
  formatStreet(one.draft).localeCompare(formatStreet(other.draft), 'en-US', { numeric: true });

/** This week's update for each open file. With `agent`, only that agent's are shown and sent. */
export function WeeklyUpdates({ agent }: { agent: string | undefined }): ReactNode {
  const { drafts, problem, retry } = useDrafts('weekly');
  const batch = useBatch(drafts ?? []);
  if (!drafts) return problem ? <LoadFailure message={problem} retry={retry} /> : <Loading />;
  const rows = batch.rows.filter(({ draft }) => !agent || draft.agent_email === agent).sort(byAddress);
  if (rows.length === 0)
    return (
      <Empty icon={IconMailFast} title="No file is open">
        Each open file has an update for its clients here, every week until it closes.
      </Empty>
    );
  return (
    <BatchList
      label="Weekly updates"
      batch={batch}
      rows={rows}
      wordingOf={wordingOf}
      controlsOf={({ isEdited }) => isEdited && <Badge tone="blue">Edited</Badge>}
      question={(chosen) =>
        `The clients of ${count(chosen.length, 'file')} get this week's update in your name, including those that you have not opened. E-mail cannot be called back.`
      }
    />
  );
}
