import type { View } from '../runner/view.ts';
import { type ContractPast, contractPastAggregate } from './periods.ts';

/** A row for each span of time in which a contract's facts stayed the same. */
export const contractFactsView: View<ContractPast> = {
  name: 'contract_facts',
  version: 7,
  schema: `
    create table contract_facts (
      contract_id uuid,
      valid_from timestamptz,
      valid_to timestamptz,
      agent_email text collate "C" not null,
      side text not null,
      brokerage_id uuid,
      file_number text,
      status text not null,
      archived boolean not null,
      address text not null,
      time_zone text not null,
      buyer_name text,
      seller_name text,
      sale_price_cents bigint,
      earnest_money_cents bigint,
      acceptance_date date not null,
      first_closing_date date,
      closing_date date not null,
      closed_on date,
      cancelled_on date,
      cancellation_counts_on date,
      cancellation_reason text,
      earnest_money_outcome text,
      review_state text,
      reviewed_by text,
      reviewed_on date,
      open_items int,
      is_complete boolean not null,
      is_empty boolean not null,
      waiting_on date,
      ended_on date,
      on_hold boolean not null,
      primary key (contract_id, valid_from)
    );
    create index on contract_facts (agent_email, valid_from);
    create index on contract_facts (brokerage_id, valid_from) where brokerage_id is not null;
  `,
  key: ['contract_id', 'valid_from'],
  aggregate: contractPastAggregate,
  rowsOf: ({ facts }, id) => facts.map((period) => ({ contract_id: id, ...period })),
};

/** The same for each completed step: when it was done, and whether that was in time. */
export const stepOutcomesView: View<ContractPast> = {
  name: 'step_outcomes',
  version: 1,
  schema: `
    create table step_outcomes (
      contract_id uuid,
      step_id text collate "C",
      valid_from timestamptz,
      valid_to timestamptz,
      title text collate "C" not null,
      completed_on date not null,
      on_time boolean not null,
      primary key (contract_id, step_id, valid_from)
    );
  `,
  key: ['contract_id', 'step_id', 'valid_from'],
  aggregate: contractPastAggregate,
  rowsOf: ({ outcomes }, id) =>
    [...outcomes].flatMap(([stepId, periods]) =>
      periods.map((period) => ({ contract_id: id, step_id: stepId, ...period })),
    ),
};

/** The same for each decision on a document: how long it was waited for. */
export const reviewOutcomesView: View<ContractPast> = {
  name: 'review_outcomes',
  version: 1,
  schema: `
    create table review_outcomes (
      contract_id uuid,
      place int,
      valid_from timestamptz,
      valid_to timestamptz,
      decision text not null,
      decided_at timestamptz not null,
      decided_on date not null,
      business_days int not null,
      primary key (contract_id, place, valid_from)
    );
  `,
  key: ['contract_id', 'place', 'valid_from'],
  aggregate: contractPastAggregate,
  rowsOf: ({ reviews }, id) =>
    reviews.flatMap((periods, place) => periods.map((period) => ({ contract_id: id, place, ...period }))),
};
