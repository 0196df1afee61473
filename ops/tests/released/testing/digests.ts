import { digest } from '#event-store/chain.ts';
import { VIEWS } from '../../../wiring/schema.ts';

/** A hash of each view's table and rows, under its name and version. */
export async function viewDigests(pool) {
  const digests = {};
  for (const { name, version, schema } of VIEWS) {
    const { rows } = await pool.query(`select * from ${name}`);
    digests[`${name} ${version}`] = digest([schema.split(/\s+/).join(' '), rows.map(digest).sort()]);
  }
  return digests;
}
