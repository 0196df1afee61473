import { type ReadRow, type RowDefaults, rowReader } from '#domain/transfer/read-row.ts';
import type { Table } from '#domain/transfer/table.ts';
import { type RowIdentity, rowIdentifier } from './row-identity.ts';

/** Few enough that another user's command never queues behind much, in the log or in the projector. */
const ROWS_AT_ONCE = 5;

export interface RowSettings extends RowDefaults {
  /** The address of the agent whom the contracts are for. */
  agent: string;
}

export interface IdentifiedRow extends ReadRow {
  identity: RowIdentity;
}

/** Reads a table's rows, a batch each time that one is asked for. */
export function* readRows(table: Table, settings: RowSettings): Generator<IdentifiedRow[]> {
  const read = rowReader(table, settings);
  const identify = rowIdentifier(settings.agent);
  for (let start = 0; start < table.rows.length; start += ROWS_AT_ONCE) {
    yield table.rows.slice(start, start + ROWS_AT_ONCE).map((sheetRow) => {
      const reading = read(sheetRow);
      return { ...reading, identity: identify(reading, sheetRow.origin) };
    });
  }
}
