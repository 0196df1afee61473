import { entryOf } from '#domain/contracts/calendar-entry.ts';
import type { FeedContents } from '#projections/daily-work/calendar-feed.ts';
import { seenSteps } from '#projections/daily-work/feed-steps.ts';
import { seenAppointments } from '#projections/daily-work/list-appointments.ts';
import { toICalendar } from '../../contracts/icalendar.ts';

export function renderFeed({
  contents,
  publicUrl,
}: {
  contents: FeedContents;
  publicUrl: string;
}): Uint8Array {
  const steps = seenSteps(JSON.parse(contents.steps), contents.shared).map((step) => ({
    ...step,
    updated_at: new Date(step.updated_at),
  }));
  const appointments = seenAppointments(JSON.parse(contents.appointments), contents.attended)
    // They come nearest to today first, which would make another file of the same feed each day.
    .sort((one, other) => one.date.localeCompare(other.date))
    .map((row) => ({
      ...entryOf(
        { ...row, id: row.appointment_id, updatedAt: new Date(row.updated_at).toISOString() },
        {
          version: row.version,
          updatedAt: new Date(row.contract_updated_at).toISOString(),
          property: { ...row, timeZone: row.time_zone },
        },
      ),
      contractId: row.contract_id,
      updatedAt: new Date(row.updated_at),
    }));
  return Buffer.from(toICalendar(steps, publicUrl, appointments));
}
