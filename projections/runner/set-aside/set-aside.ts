// A stream that cannot be folded, or on which a view or a reaction fails. Other streams carry on.

import { sql } from 'kysely';
import type { Logger } from 'pino';
import type { EventStore } from '#event-store/event-store.ts';
import type { Database } from '../../database.ts';
import type { View } from '../view.ts';
import { type Ownership, ownershipOf } from './ownership.ts';
import { reasonOf } from './reason.ts';

export interface SetAside extends Ownership {
  stream: string;
  since: Date;
  /** Show only to the operator: it can quote stored data. */
  reason: string;
  /** The first version whose reactions have not run. */
  reactions_owed_from: number | null;
}

export type OnSetAside = (stream: string, reason: string) => void;

export const logSetAside =
  (logger: Logger): OnSetAside =>
  (stream, reason) =>
    logger.error({ stream, reason }, 'a stream cannot be read, and is set aside');

export async function listSetAside(db: Database): Promise<SetAside[]> {
  return (await sql<SetAside>`select * from set_aside_streams order by since, stream`.execute(db)).rows;
}

export async function countSetAside(db: Database): Promise<{ kind: string; count: number }[]> {
  const { rows } = await sql<{ kind: string; count: number }>`
    select split_part(stream, '-', 1) as kind, count(*)::int from set_aside_streams group by 1 order by 1`.execute(
    db,
  );
  return rows;
}

/** `db` may be the caller's transaction. `onSetAside` is not called if the stream was already set aside. */
export async function setAside(
  {
    db,
    store,
    views,
    onSetAside,
  }: { db: Database; store: EventStore; views: readonly View[]; onSetAside?: OnSetAside | undefined },
  stream: string,
  error: unknown,
  reactionsOwedFrom: number | null = null,
): Promise<void> {
  const known = await sql`update set_aside_streams
    set reactions_owed_from = least(reactions_owed_from, ${reactionsOwedFrom}) where stream = ${stream}`.execute(
    db,
  );
  if (known.numAffectedRows) return;
  const { title, owners, agent_email, side, brokerage_id } = await ownershipOf(db, store, stream);
  const reason = await reasonOf({ store, views }, stream, error);
  await sql`
    insert into set_aside_streams as old (stream, reason, title, owners, agent_email, side, brokerage_id, reactions_owed_from)
    values (${stream}, ${reason}, ${title}, ${owners}, ${agent_email}, ${side}, ${brokerage_id}, ${reactionsOwedFrom})
    on conflict (stream) do update set reactions_owed_from = least(old.reactions_owed_from, excluded.reactions_owed_from)
  `.execute(db);
  onSetAside?.(stream, reason);
}
