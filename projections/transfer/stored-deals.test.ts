import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { AGENT, created } from '#domain/contracts/testing/scenario.ts';
import { createTestDatabase } from '#ops/testing/database.ts';
import { contractSummariesView as view } from '../contracts/summaries-view.ts';
import { writeRows } from '../runner/write-rows.ts';
import { findStoredDeals } from './stored-deals.ts';

// An import asks for every few rows, so a scan would make its time grow with the square of its size.
test("finds possible duplicates without reading the agent's other contracts", async () => {
  const { db, drop } = await createTestDatabase();
  onTestFinished(drop);
  const [row] = view.rowsOf(created().stateAt(), '');
  const written = Array.from({ length: 2000 }, (_, number) => ({
    ...row,
    contract_id: randomUUID(),
    address: `${number} Sample Rd`,
    acceptance_date: number === 7 ? '2020-01-01' : row.acceptance_date,
  }));
  await sql.raw(view.schema).execute(db);
  await writeRows(db, [{ view, written, removed: [] }]);
  await sql`analyze contract_summaries`.execute(db);

  await db.transaction().execute(async (tx) => {
    const rowsRead = async () =>
      (
        await sql`select (seq_tup_read + idx_tup_fetch)::int as count from pg_stat_xact_user_tables
          where relname = 'contract_summaries'`.execute(tx)
      ).rows[0].count;
    const before = await rowsRead();
    const wanted = { ids: [written[5].contract_id], dates: ['2020-01-01'], houseNumbers: ['9'] };
    const found = await findStoredDeals(tx, AGENT, wanted);
    expect(found.map(({ address }) => address).sort()).toEqual(['5 Sample Rd', '7 Sample Rd', '9 Sample Rd']);
    expect((await rowsRead()) - before).toBe(3);
  });
});
