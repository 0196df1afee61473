import { sql } from 'kysely';
import { type Activity, activityAggregate, type StopReason } from '#domain/contracts/activity/activity.ts';
import type { Database } from '../database.ts';
import { lastBuilt } from '../runner/upgrade/away.ts';
import type { View } from '../runner/view.ts';

/** Who has stopped mail about which contract, so that no digest is queued only to be dropped. */
export const reminderStopsView: View<Activity, { email: string; contract_id: string; reason: StopReason }> = {
  name: 'reminder_stops',
  version: 2,
  schema: `
    create table reminder_stops (
      email text collate "C",
      contract_id uuid,
      reason text not null,
      primary key (email, contract_id)
    );
  `,
  key: ['email', 'contract_id'],
  aggregate: activityAggregate,
  rowsOf: (activity, id) =>
    [...activity.recipients].flatMap(([email, { stop }]) =>
      stop ? { email, contract_id: id, reason: stop } : [],
    ),
};

export async function listNotMes(db: Database): Promise<{ contract_id: string; email: string }[]> {
  const { rows } = await sql<{ contract_id: string; email: string }>`
    select contract_id, email from reminder_stops where reason = 'not-me'`.execute(db);
  return rows;
}

/** Every stop, whatever its reason, as the earlier release listed them. For use while the view is away. */
export async function listEarlierStops(db: Database): Promise<{ contract_id: string; email: string }[]> {
  const stops = await lastBuilt(db, reminderStopsView.name);
  if (!stops) return [];
  return (
    await sql<{ contract_id: string; email: string }>`select contract_id, email from ${stops}`.execute(db)
  ).rows;
}
