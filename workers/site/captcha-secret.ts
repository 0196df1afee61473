import { randomBytes } from 'node:crypto';
import type { Migration } from '#event-store/postgres/migration.ts';
import type { Database } from '#projections/database.ts';

export const captchaMigrations: Migration[] = [
  {
    name: 'captcha-001-secret',
    sql: 'create table captcha_secret (only_row boolean primary key check (only_row), secret text not null)',
  },
];

/** In the database, so that any process can check a puzzle that another has set. */
export async function loadCaptchaSecret(db: Database): Promise<string> {
  const { secret } = await db
    .withTables<{ captcha_secret: { only_row: boolean; secret: string } }>()
    .insertInto('captcha_secret')
    .values({ only_row: true, secret: randomBytes(32).toString('base64url') })
    .onConflict((conflict) => conflict.column('only_row').doUpdateSet({ only_row: true }))
    .returning('secret')
    .executeTakeFirstOrThrow();
  return secret;
}
