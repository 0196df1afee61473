import type { Database } from '#projections/database.ts';
import { type FactorRow, tables } from './tables.ts';

export function findFactor(db: Database, userId: string): Promise<FactorRow | undefined> {
  return tables(db)
    .selectFrom('identity_factors')
    .selectAll()
    .where('user_id', '=', userId)
    .executeTakeFirst();
}

export async function saveFactor(
  tx: Database,
  user_id: string,
  changes: Partial<Omit<FactorRow, 'user_id'>>,
): Promise<void> {
  await tables(tx)
    .insertInto('identity_factors')
    .values({ user_id, secret: null, pending_secret: null, enabled: false, last_step: 0, ...changes })
    .onConflict((conflict) => conflict.column('user_id').doUpdateSet(changes))
    .execute();
}

/** Deletes the factor with its recovery codes. */
export async function deleteFactor(tx: Database, userId: string): Promise<void> {
  await tables(tx).deleteFrom('identity_factors').where('user_id', '=', userId).execute();
  await tables(tx).deleteFrom('identity_recovery_codes').where('user_id', '=', userId).execute();
}

/** Those of the addresses whose second factor is on. */
export async function withSecondFactor(db: Database, emails: string[]): Promise<Set<string>> {
  const rows = await tables(db)
    .selectFrom('identity_factors as factor')
    .innerJoin('identity_users as owner', 'owner.id', 'factor.user_id')
    .select('owner.email')
    .where('factor.enabled', '=', true)
    .where((row) => row('owner.email', '=', row.fn.any(row.val(emails))))
    .execute();
  return new Set(rows.map(({ email }) => email));
}
