import { type ExpressionOrFactory, type SqlBool, sql } from 'kysely';
import { z } from 'zod';
import type { KeyEnding } from '#domain/api-key.ts';
import type { Instant } from '#domain/calendar/dates.ts';
import { parseStream } from '#event-store/streams.ts';
import type { Database } from '#projections/database.ts';
import type { EventHandler } from '../dependencies.ts';
import { type KeyRow, type KeyTables, tables } from './table.ts';

/** Returns the keys that it ended. `recordEndings` or its job then tells the log. */
function endKeys(
  db: Database,
  which: ExpressionOrFactory<KeyTables, 'api_keys', SqlBool>,
  ending: KeyEnding,
  by: string | null,
): Promise<KeyRow[]> {
  return tables(db)
    .updateTable('api_keys')
    .set({ secret_hash: null, ending, ended_by: by, owes_event: true })
    .where('ending', 'is', null)
    .where(which)
    .returningAll()
    .execute();
}

export function revokeKey(db: Database, id: string, by: string): Promise<KeyRow[]> {
  return endKeys(db, (key) => key('id', '=', id), 'revoked', by);
}

/**
 * Ends every key that someone made, the brokerage's too, since a thief may have made any of them. `tx` is a
 * transaction: its lock on the row of `secured_accounts` makes a key that is being made wait, and then fail.
 */
export async function secureAccount(
  tx: Database,
  email: string,
  now: Instant,
  by: string | null = email,
): Promise<KeyRow[]> {
  await tables(tx)
    .insertInto('secured_accounts')
    .values({ email, secured_at: new Date(now) })
    .onConflict((conflict) => conflict.column('email').doUpdateSet({ secured_at: new Date(now) }))
    .execute();
  return endKeys(tx, (key) => key('maker', '=', email), 'account-secured', by);
}

export async function endAllKeys(db: Database, ending: KeyEnding): Promise<void> {
  await endKeys(db, sql<boolean>`true`, ending, null);
}

const memberChange = z.object({ email: z.string(), role: z.string().optional() });

/** Such a key is refused from the change on. This ends it, so that it stays dead if its maker is a broker again. */
export const endKeysOfFormerBrokers: EventHandler[] = ['MemberLeft', 'MemberRoleChanged'].map((type) => ({
  type,
  async react({ stream, data, recordedAt }, tx): Promise<void> {
    const { email, role } = memberChange.parse(data);
    if (role === 'broker') return;
    await endKeys(
      tx,
      (key) =>
        key
          .and({ maker: email, brokerage_id: parseStream(stream).id })
          .and('made_at', '<=', new Date(recordedAt)),
      'broker-left',
      null,
    );
  },
}));
