import { sql } from 'kysely';
import type { Instant } from '#domain/calendar/dates.ts';
import { type Activity, activityAggregate } from '#domain/contracts/activity/activity.ts';
import type { Address } from '#domain/places/address.ts';
import { isReadOnly } from '../brokerages/read-only.ts';
import type { Database } from '../database.ts';
import type { View } from '../runner/view.ts';
import { sidesMeet } from '../teams/on-side.ts';
import { inScope } from '../teams/scope.ts';
import type { AgentSide } from '../teams/workload.ts';

interface DeliveryRow {
  contract_id: string;
  message_id: string;
  person_id: string;
  sender: string;
  title: string;
  written_at: Instant;
  name: string | null;
  email: string;
  /** Null while it is queued. */
  failure: string | null;
}

/** The copies of messages that are still queued, or that failed and have not been dismissed. */
export const undeliveredView: View<Activity, DeliveryRow> = {
  name: 'undelivered_messages',
  version: 1,
  schema: `
    create table undelivered_messages (
      contract_id uuid,
      message_id uuid,
      person_id text,
      sender text collate "C" not null,
      title text not null,
      written_at timestamptz not null,
      name text,
      email text not null,
      failure text,
      primary key (contract_id, message_id, person_id)
    );
    create index on undelivered_messages (sender);
    create index on undelivered_messages (written_at) where failure is null;
  `,
  key: ['contract_id', 'message_id', 'person_id'],
  aggregate: activityAggregate,
  rowsOf: ({ correspondence }, contract_id) =>
    [...correspondence.messages.values()].flatMap(({ id, sender, title, writtenAt, deliveries }) =>
      deliveries
        .filter(({ status, dismissed }) => status !== 'sent' && !dismissed)
        .map(({ personId, name, email, reason }) => ({
          contract_id,
          message_id: id,
          person_id: personId,
          sender,
          title,
          written_at: writtenAt,
          name,
          email,
          failure: reason,
        })),
    ),
};

export async function queuedDeliveries(
  db: Database,
): Promise<{ contractId: string; messageId: string; personId: string }[]> {
  const { rows } = await sql<{ contractId: string; messageId: string; personId: string }>`
    select contract_id as "contractId", message_id as "messageId", person_id as "personId"
    from undelivered_messages where failure is null`.execute(db);
  return rows;
}

const MOST_LISTED = 1000;

/**
 * A sender's, on the contracts that they still work on: failures first, and then the newest. An agent also gets those
 * of senders who no longer work on the contract.
 */
export async function undeliveredFrom(
  db: Database,
  sender: string,
  agents: readonly AgentSide[],
): Promise<(DeliveryRow & Address)[]> {
  const { rows } = await sql<Omit<DeliveryRow, 'written_at'> & Address & { written_at: Date }>`
    select m.*, c.address, c.apartment, c.city, c.state, c.zipcode
    from undelivered_messages m join contract_summaries c using (contract_id)
    where not c.archived and not ${isReadOnly('c')} and ${inScope('c', { agents })} and (
      m.sender = ${sender} or c.agent_email = ${sender} and not exists (
        select from team_members t
        where (t.agent_email, t.member_email) = (c.agent_email, m.sender) and ${sidesMeet('t.side', 'c.side')}
      )
    )
    order by m.failure is null, m.written_at desc, m.message_id, m.person_id limit ${MOST_LISTED}`.execute(
    db,
  );
  return rows.map((row) => ({ ...row, written_at: row.written_at.toISOString() }));
}
