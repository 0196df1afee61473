import type { Database } from '#projections/database.ts';
import type { CodePurpose, CodeRow } from './tables.ts';
import { hashSecret, tables } from './tables.ts';

interface Code {
  email: string;
  purpose: CodePurpose | 'confirmed';
  code: string;
}

const rowOf = ({ email, purpose, code }: Code): Omit<CodeRow, 'expires_at'> => ({
  email,
  purpose,
  code_hash: hashSecret(code),
});

/** It replaces the address's earlier code for that purpose. */
export async function storeCode(db: Database, code: Code, expires_at: Date): Promise<void> {
  const row = { ...rowOf(code), expires_at };
  await tables(db)
    .insertInto('identity_codes')
    .values(row)
    .onConflict((conflict) => conflict.columns(['email', 'purpose']).doUpdateSet(row))
    .execute();
}

export function findCode(db: Database, code: Code): Promise<CodeRow | undefined> {
  return tables(db)
    .selectFrom('identity_codes')
    .selectAll()
    .where((row) => row.and(rowOf(code)))
    .executeTakeFirst();
}

/** Returns false if the code was already deleted. */
export async function deleteCode(db: Database, code: Code): Promise<boolean> {
  const { numDeletedRows } = await tables(db)
    .deleteFrom('identity_codes')
    .where((row) => row.and(rowOf(code)))
    .executeTakeFirstOrThrow();
  return numDeletedRows > 0n;
}
