import { type Brokerage, brokerageAggregate } from '#domain/brokerages/brokerage.ts';
import type { View } from '../runner/view.ts';

export interface BrokerageMemberRow {
  email: string;
  brokerage_id: string;
  /** False while they are only invited. */
  joined: boolean;
  /** Contracts that they brought in are still to be filed. */
  filing: boolean;
}

/** Finds the brokerages that someone belongs or is invited to. It can lag, so rights are checked in the brokerage's stream. */
export const brokerageMembersView: View<Brokerage | null, BrokerageMemberRow> = {
  name: 'brokerage_members',
  version: 2,
  schema: `
    create table brokerage_members (
      email text collate "C", brokerage_id uuid, joined boolean not null, filing boolean not null,
      primary key (email, brokerage_id)
    );
    create index on brokerage_members (brokerage_id) where filing;
  `,
  key: ['email', 'brokerage_id'],
  aggregate: brokerageAggregate,
  rowsOf: (brokerage, id) => [
    ...(brokerage?.members ?? []).map(({ email, bringing }) => ({
      email,
      brokerage_id: id,
      joined: true,
      filing: bringing.length > 0,
    })),
    ...(brokerage?.invitations ?? []).map(({ email }) => ({
      email,
      brokerage_id: id,
      joined: false,
      filing: false,
    })),
  ],
};
