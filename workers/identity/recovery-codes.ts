import { randomInt } from 'node:crypto';
import type { Database } from '#projections/database.ts';
import { hashSecret, tables } from './tables.ts';

const CODES = 10;
// No i, l, o, 0 or 1, which are misread on paper. 24 of these hold 118 bits, so a fast hash is enough.
const ALPHABET = 'abcdefghjkmnpqrstuvwxyz23456789';

const randomGroup = (): string =>
  Array.from({ length: 6 }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');

const hashOf = (code: string): string => hashSecret(code.toLowerCase().replace(/[\s-]/g, ''));

/** Returns the new codes, which cannot be read again. The earlier ones stop working. */
export async function replaceRecoveryCodes(tx: Database, user_id: string): Promise<string[]> {
  const codes = Array.from({ length: CODES }, () => Array.from({ length: 4 }, randomGroup).join('-'));
  await tables(tx).deleteFrom('identity_recovery_codes').where('user_id', '=', user_id).execute();
  await tables(tx)
    .insertInto('identity_recovery_codes')
    .values(codes.map((code) => ({ user_id, code_hash: hashOf(code) })))
    .execute();
  return codes;
}

/** Returns false if the user has no such code. */
export async function spendRecoveryCode(tx: Database, userId: string, code: string): Promise<boolean> {
  const { numDeletedRows } = await tables(tx)
    .deleteFrom('identity_recovery_codes')
    .where('user_id', '=', userId)
    .where('code_hash', '=', hashOf(code))
    .executeTakeFirstOrThrow();
  return numDeletedRows > 0n;
}

export async function recoveryCodesLeft(db: Database, userId: string): Promise<number> {
  const codes = tables(db).selectFrom('identity_recovery_codes').select('code_hash');
  return (await codes.where('user_id', '=', userId).execute()).length;
}
