import { sql } from 'kysely';
import { type CalendarDate, EARLIEST_DATE, type Instant } from '#domain/calendar/dates.ts';
import { wallClocksAt } from '#domain/calendar/wall-clock.ts';
import type { Contract } from '#domain/contracts/contract.ts';
import { contractAggregate } from '#domain/contracts/evolve.ts';
import { coordinatorOf } from '#domain/contracts/working-team.ts';
import type { Address } from '#domain/places/address.ts';
import type { TimeZone } from '#domain/places/time-zones.ts';
import {
  isShownOn,
  missingShownUntil,
  shownFrom,
  type WantedDocument,
  wantedDocuments,
} from '#domain/reviews/wanted.ts';
import type { Side } from '#domain/side.ts';
import { isReadOnly } from '../brokerages/read-only.ts';
import type { Database } from '../database.ts';
import { type Page, type PageRequest, pageOf } from '../page.ts';
import type { View } from '../runner/view.ts';
import { inScope } from '../teams/scope.ts';
import type { AgentSide } from '../teams/workload.ts';

export interface WantingFile extends Address {
  contract_id: string;
  agent_email: string;
  coordinator_email: string;
  time_zone: TimeZone;
  wanted: WantedDocument[];
}

interface Row extends Pick<WantingFile, 'contract_id' | 'agent_email' | 'time_zone'> {
  side: Side;
  /** The days on which the file has anything to show. */
  shown_from: CalendarDate;
  shown_until: CalendarDate | null;
  missing_until: CalendarDate | null;
  listed: WantingFile;
}

/** One row for each filed contract whose team owes the brokerage a document. */
export const wantedDocumentsView: View<Contract | null, Row> = {
  name: 'wanted_documents',
  version: 1,
  schema: `
    create table wanted_documents (
      contract_id uuid primary key,
      agent_email text collate "C" not null,
      side text not null,
      time_zone text not null,
      shown_from date not null,
      shown_until date,
      missing_until date,
      listed json not null
    );
    create index on wanted_documents (agent_email, shown_from, contract_id);
  `,
  key: ['contract_id'],
  aggregate: contractAggregate,
  rowsOf(contract): Row[] {
    if (!contract?.filing || contract.archive) return [];
    const wanted = wantedDocuments(contract);
    if (!wanted[0]) return [];
    const { timeZone, ...address } = contract.property;
    const keys = { contract_id: contract.id, agent_email: contract.agent.email, time_zone: timeZone };
    const [from, until] = [shownFrom(wanted[0]), missingShownUntil(contract)];
    const days = { shown_from: from ?? EARLIEST_DATE, shown_until: from && until, missing_until: until };
    const listed = { ...keys, ...address, coordinator_email: coordinatorOf(contract), wanted };
    return [{ ...keys, side: contract.side, ...days, listed }];
  },
};

type Cursor = [shownFrom: CalendarDate, contractId: string];

/** Files that a broker waits on come first, then the longest due. `agents` must not be empty. */
export async function listWantingFiles(
  db: Database,
  { agents, now, cursor, limit }: PageRequest<Cursor> & { agents: readonly AgentSide[]; now: Instant },
): Promise<Page<WantingFile, Cursor>> {
  const today = sql`(${now}::timestamptz at time zone time_zone)::date`;
  const { rows } = await sql<Row>`
    select * from wanted_documents w where ${inScope('w', { agents })}
      and ${today} between shown_from and coalesce(shown_until, 'infinity')
      and not exists (select from contract_summaries c where c.contract_id = w.contract_id and ${isReadOnly('c')})
      ${cursor ? sql`and (shown_from, contract_id) > (${sql.join(cursor)})` : sql``}
    order by shown_from, contract_id limit ${limit + 1}`.execute(db);
  const { items, next } = pageOf<Row, Cursor>(rows, limit, (row) => [row.shown_from, row.contract_id]);
  const clockIn = wallClocksAt(now);
  const shown = ({ listed, missing_until }: Row): WantingFile => ({
    ...listed,
    wanted: listed.wanted.filter((each) => isShownOn(clockIn(listed.time_zone).date, each, missing_until)),
  });
  return { items: items.map(shown), next };
}
