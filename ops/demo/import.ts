import { randomUUID } from 'node:crypto';
import { addDays, type CalendarDate } from '#domain/calendar/dates.ts';
import { DEFAULT_PLAN } from '#domain/plans/default-plan.ts';
import { importContract } from '#domain/transfer/import-contract.ts';
import { rowReader } from '#domain/transfer/read-row.ts';
import { tableOfTyped } from '#domain/transfer/table.ts';
import { during } from './commands.ts';
import { SECOND_AGENT } from './office.ts';
import type { Stage } from './stage.ts';

/** A deal from before the brokerage existed, whose steps were done on unknown days. */
export async function importOldDeal(stage: Stage, day: CalendarDate): Promise<void> {
  const values = {
    address: '58 W Placeholder Dr, Gilbert, AZ 85233',
    contract_acceptance_date: addDays(day, -50),
    closing_date: addDays(day, -15),
    sale_price: '428k',
    buyer_name: 'Riley Sample',
    contract_status: 'Sold',
  };
  const table = tableOfTyped([{ line: 2, values }]);
  const [row] = table.rows.map(rowReader(table, { side: 'buyer', today: day }));
  if (!row?.input) throw new Error(`The demo's imported row was refused: ${JSON.stringify(row?.errors)}`);
  const { email } = SECOND_AGENT;
  const command = {
    id: randomUUID(),
    input: row.input,
    row: row.contract,
    plan: DEFAULT_PLAN,
    profile: SECOND_AGENT,
    pastIsDone: true,
    source: { fileName: 'Past closings.xlsx', line: row.line },
  };
  await stage.onContract({ id: command.id, agent: email, email, at: during(day, '09:00') }, (_, context) =>
    importContract(command, context),
  );
}
