import { sql } from 'kysely';
import { hashOf } from '#event-store/chain.ts';

/** Runs SQL as the database's owner could, with the trigger that guards the log switched off. */
export function tamper(db, statements) {
  return db.transaction().execute(async (tx) => {
    await sql`alter table events disable trigger events_are_permanent`.execute(tx);
    await sql.raw(statements).execute(tx);
    await sql`alter table events enable trigger events_are_permanent`.execute(tx);
  });
}

/** SQL that changes one event's data and gives it, and those after it up to `through`, hashes that fit. */
export function resealing(events, version, data, through = events.length) {
  let previousHash = events[version - 1].previousHash;
  const updates = events.slice(version - 1, through).map((event) => {
    const forged = { ...event, previousHash, ...(event.version === version && { data }) };
    previousHash = hashOf(forged);
    return `update events set data = $$${JSON.stringify(forged.data)}$$, previous_hash = nullif('${forged.previousHash}', 'null'),
      hash = '${previousHash}' where id = '${event.id}'`;
  });
  return updates.join(';');
}
