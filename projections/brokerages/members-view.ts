import { sql } from 'kysely';
import { z } from 'zod';
import { type Brokerage, brokerageAggregate } from '#domain/brokerages/brokerage.ts';
import { MEMBER_ROLES } from '#domain/teams/roster.ts';
import type { Database } from '../database.ts';
import type { View } from '../runner/view.ts';

interface BrokerageMemberRow {
  email: string;
  brokerage_id: string;
  /** False while they are only invited. */
  joined: boolean;
  supervises: boolean;
  /** Some contracts that they brought with them are not filed yet. */
  filing: boolean;
}

/** Finds the brokerages that someone belongs or is invited to. It can lag, so rights are checked in the brokerage's stream. */
export const brokerageMembersView: View<Brokerage | null, BrokerageMemberRow> = {
  name: 'brokerage_members',
  version: 3,
  schema: `
    create table brokerage_members (
      email text collate "C", brokerage_id uuid, joined boolean not null, supervises boolean not null,
      filing boolean not null, primary key (email, brokerage_id)
    );
    create index on brokerage_members (brokerage_id) where filing;
    create index on brokerage_members (brokerage_id) where supervises;
  `,
  key: ['email', 'brokerage_id'],
  aggregate: brokerageAggregate,
  rowsOf: (brokerage, id) => [
    ...(brokerage?.members ?? []).map(({ email, role, bringing }) => ({
      email,
      brokerage_id: id,
      joined: true,
      supervises: role === 'broker',
      filing: bringing.length > 0,
    })),
    ...(brokerage?.invitations ?? []).map(({ email }) => ({
      email,
      brokerage_id: id,
      joined: false,
      supervises: false,
      filing: false,
    })),
  ],
};

export async function membersStillFiling(db: Database): Promise<{ brokerage_id: string; email: string }[]> {
  const { rows } = await sql<{ brokerage_id: string; email: string }>`
    select brokerage_id, email from brokerage_members where filing`.execute(db);
  return rows;
}

export async function brokersOf(db: Database, brokerageId: string): Promise<string[]> {
  const { rows } = await sql<{ email: string }>`
    select email from brokerage_members where brokerage_id = ${brokerageId} and supervises`.execute(db);
  return rows.map(({ email }) => email);
}

export async function membersOfSeveral(db: Database): Promise<{ email: string; ids: string[] }[]> {
  const { rows } = await sql<{ email: string; ids: string[] }>`
    select email, array_agg(brokerage_id::text) as ids from brokerage_members where joined
    group by email having count(*) > 1`.execute(db);
  return rows;
}

const people = z.array(z.object({ email: z.string(), role: z.enum(MEMBER_ROLES) }));
const brokerageShape = z.object({ id: z.guid(), name: z.string(), members: people, invitations: people });

export const checkBrokerage = (brokerage: Brokerage): void => void brokerageShape.parse(brokerage);
