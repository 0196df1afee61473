import { hashJson } from '#event-store/chain.ts';
import { MIGRATIONS, VIEWS } from '../../../wiring/schema.ts';

const wordsOf = (sql) => sql.trim().split(/\s+/);

export const migrationDigests = () =>
  Object.fromEntries(MIGRATIONS.map(({ name, sql }) => [name, hashJson(wordsOf(sql))]));

/** A hash of each view's table and rows, under its name and version. */
export async function viewDigests(pool) {
  const digests = {};
  for (const { name, version, schema } of VIEWS) {
    const { rows } = await pool.query(`select * from ${name}`);
    digests[`${name} ${version}`] = hashJson([wordsOf(schema), rows.map(hashJson).sort()]);
  }
  return digests;
}
