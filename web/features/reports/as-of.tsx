import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Instant } from '#domain/calendar/dates.ts';
import { formatInstant } from '#domain/calendar/format-instant.ts';
import { type WallClock, wallClockAt } from '#domain/calendar/wall-clock.ts';
import { historyPath } from '#web/shared/contract/history-path.ts';
import { detailsPath } from '#web/shared/contract/paths.ts';
import { browserZone } from '#web/shared/ui/browser-zone.ts';
import { FilterInput } from '#web/shared/ui/filter-bar.tsx';
import { PastBanner } from '#web/shared/ui/past-banner.tsx';
import { useNow } from '#web/shared/ui/use-now.ts';

/** A report covers properties in several time zones, so its as-of time is shown in the browser's zone. */
const END_OF_DAY = '23:59';

/** The value comes from the URL and may be invalid. The server's error message reports that. */
const isReadable = (asOf: string | undefined): asOf is Instant => !Number.isNaN(Date.parse(asOf ?? ''));

export const wallClockOf = (asOf: string | undefined): WallClock | undefined =>
  isReadable(asOf) ? wallClockAt(asOf, browserZone()) : undefined;

/** The last instant of that minute, so that 11:59 PM covers the whole day. */
const instantOf = ({ date, time }: WallClock): Instant => new Date(`${date}T${time}:59.999`).toISOString();

/** A contract's link: to its history at `as_of` if the report is of the past, or else to its details. */
export const pathAsOf =
  (as_of: string | undefined) =>
  (contract: { contract_id: string }): string =>
    as_of ? historyPath(contract, { as_of }) : detailsPath(contract);

export function csvName(name: string, asOf: string | undefined): string {
  const then = wallClockOf(asOf);
  return then ? `${name}-as-of-${then.date}.csv` : `${name}.csv`;
}

interface AsOfProps {
  asOf: string | undefined;
  onChange(asOf: Instant | undefined): void;
}

export function AsOfFields({ asOf, onChange }: AsOfProps): ReactNode {
  const then = wallClockOf(asOf);
  return (
    <>
      <FilterInput
        label="As of"
        type="date"
        description={then ? undefined : 'Now, or pick a past day'}
        value={then?.date}
        onChange={(date) => onChange(date ? instantOf({ date, time: then?.time ?? END_OF_DAY }) : undefined)}
      />
      {then && (
        <FilterInput
          label="Time"
          type="time"
          required
          withAsterisk={false}
          description={`In ${browserZone().replaceAll('_', ' ')}`}
          value={then.time}
          onChange={(time) => onChange(instantOf({ date: then.date, time }))}
        />
      )}
    </>
  );
}

export function AsOfBanner({ asOf, onChange }: AsOfProps): ReactNode {
  const now = useNow();
  if (!asOf) return null;
  const back = (
    <Button variant="default" size="xs" onClick={() => onChange(undefined)}>
      Back to now
    </Button>
  );
  if (!isReadable(asOf)) return <PastBanner title="This link names no real moment" action={back} />;
  return (
    <PastBanner title={`As of ${formatInstant(asOf, browserZone())}`} action={back}>
      {Date.parse(asOf) <= Date.parse(now)
        ? 'You are looking at the past: what was known then.'
        : 'That is still to come, so this is what is known now.'}
    </PastBanner>
  );
}
