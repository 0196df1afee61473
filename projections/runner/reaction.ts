import type { StoredEvent } from '#event-store/event-store.ts';
import type { Database } from '../database.ts';

/** Something to do once for each event of a type, such as queueing a mail. It commits with the views. */
export interface Reaction {
  type: string;
  /** It queries a view of contracts, and is therefore postponed while an upgrade rebuilds views. */
  readsViews?: boolean;
  react(event: StoredEvent, tx: Database): Promise<void>;
}

export async function react(
  reactions: readonly Reaction[],
  events: readonly StoredEvent[],
  tx: Database,
): Promise<void> {
  for (const event of events)
    for (const reaction of reactions) if (reaction.type === event.type) await reaction.react(event, tx);
}
