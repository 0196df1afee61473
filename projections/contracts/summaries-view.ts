import type { CalendarDate } from '#domain/calendar/dates.ts';
import { isAtRest } from '#domain/contracts/checklist/at-rest.ts';
import {
  type Contract,
  type ContractStatus,
  closingDateOf,
  saleClosedOn,
} from '#domain/contracts/contract.ts';
import { contractAggregate } from '#domain/contracts/evolve.ts';
import type { ReviewState } from '#domain/contracts/filing.ts';
import { PARTY_ROLES, sideOf } from '#domain/contracts/party.ts';
import { type StepRecord, toStepRecord } from '#domain/contracts/record.ts';
import { reviewStateOf } from '#domain/contracts/review.ts';
import { audiencesOf, OUTSIDERS, type Relation } from '#domain/contracts/rights.ts';
import { isDone } from '#domain/contracts/step.ts';
import type { Address } from '#domain/places/address.ts';
import { formatStreet } from '#domain/places/address.ts';
import type { TimeZone } from '#domain/places/time-zones.ts';
import type { Side } from '#domain/side.ts';
import { sidesOverlap } from '#domain/side.ts';
import type { View } from '../runner/view.ts';
import { sortable } from './list-order.ts';
import { type StepSummary, summarize } from './listed-contract.ts';
import { addressesOf, type SearchedPerson, searchedPeopleOf, searchTextOf } from './search-text.ts';

interface ContractSummaryRow extends Address {
  contract_id: string;
  agent_email: string;
  agent_name: string | null;
  side: Side;
  status: ContractStatus;
  archived: boolean;
  time_zone: TimeZone;
  /** A `bigint`, which reads as text. */
  sale_price_cents: number | string | null;
  acceptance_date: CalendarDate;
  closing_date: CalendarDate;
  closed_on: CalendarDate | null;
  cancelled_on: CalendarDate | null;
  cancelled_at: Date | string | null;
  plan_id: string;
  version: number;
  updated_at: Date | string;
  brokerage_id: string | null;
  file_number: string | null;
  review_state: ReviewState | null;
  /** See `isAtRest`. */
  at_rest: boolean;
  clients: string[];
  client_order: string | null;
  address_order: string;
  search: string;
  /** The buyers' and the sellers' e-mail addresses, kept apart so that the other side cannot search them. */
  buyer_search: string;
  seller_search: string;
  /** Read only by a search, to say who matched. */
  people: SearchedPerson[];
  created_by: string;
  created_at: Date | string;
  steps: StepSummary;
  steps_open: number;
  /** For each relation outside the team. */
  shared_steps: Partial<Record<Relation, StepSummary>>;
}

function sharedSummaries(steps: StepRecord[], contract: Contract): ContractSummaryRow['shared_steps'] {
  const summaries: ContractSummaryRow['shared_steps'] = {};
  for (const relation of OUTSIDERS) {
    const audiences = audiencesOf(relation, contract.side);
    const seen = steps.filter(({ audience }) => audiences.includes(audience));
    summaries[relation] = summarize(seen, contract, false);
  }
  return summaries;
}

/** Only names, which everyone on the contract may see. */
function clientsOf({ parties, side }: Contract): string[] {
  return parties
    .toSorted((one, other) => PARTY_ROLES.indexOf(one.role) - PARTY_ROLES.indexOf(other.role))
    .flatMap(({ role, name }) => {
      const theirs = sideOf(role);
      return theirs && name && sidesOverlap(side, theirs) ? name : [];
    });
}

/** One row for each contract, with what a list shows of it. */
export const contractSummariesView: View<Contract | null, ContractSummaryRow> = {
  name: 'contract_summaries',
  version: 13,
  schema: `
    create table contract_summaries (
      contract_id uuid primary key,
      agent_email text collate "C" not null,
      agent_name text,
      side text not null,
      status text collate "C" not null,
      archived boolean not null,
      address text not null,
      apartment text,
      city text not null,
      state text not null,
      zipcode text not null,
      time_zone text not null,
      sale_price_cents bigint,
      acceptance_date date not null,
      closing_date date not null,
      closed_on date,
      cancelled_on date,
      cancelled_at timestamptz,
      plan_id text not null,
      version integer not null,
      updated_at timestamptz not null,
      brokerage_id uuid,
      file_number text,
      review_state text,
      at_rest boolean not null,
      clients json not null,
      client_order text,
      address_order text not null,
      search text not null,
      buyer_search text not null,
      seller_search text not null,
      people json not null,
      created_by text not null,
      created_at timestamptz not null,
      steps json not null,
      steps_open integer not null,
      shared_steps json not null
    ) with (fillfactor = 80);
    create index on contract_summaries (agent_email, status, closing_date, contract_id) where not archived;
    create index on contract_summaries (agent_email, closing_date, contract_id) where archived;
    create index on contract_summaries (agent_email, acceptance_date);
    create index on contract_summaries (agent_email, split_part(address, ' ', 1)) where status = 'Pending' and not archived;
    create index on contract_summaries (brokerage_id, closing_date, contract_id) where brokerage_id is not null;
    create index on contract_summaries (brokerage_id) where brokerage_id is not null and file_number is null;
  `,
  key: ['contract_id'],
  aggregate: contractAggregate,
  rowsOf(contract): ContractSummaryRow[] {
    if (!contract) return [];
    const { address, apartment, city, state, zipcode, timeZone } = contract.property;
    const steps = contract.steps.map(toStepRecord);
    const clients = clientsOf(contract);
    return [
      {
        contract_id: contract.id,
        agent_email: contract.agent.email,
        agent_name: contract.agent.name,
        side: contract.side,
        status: contract.status,
        archived: contract.archive !== null,
        address,
        apartment,
        city,
        state,
        zipcode,
        time_zone: timeZone,
        sale_price_cents: contract.salePriceCents,
        acceptance_date: contract.acceptanceDate,
        closing_date: closingDateOf(contract),
        closed_on: saleClosedOn(contract),
        cancelled_on: contract.cancellation?.cancelledOn ?? null,
        cancelled_at: contract.cancelledAt,
        plan_id: contract.plan.id,
        version: contract.version,
        updated_at: contract.updatedAt,
        brokerage_id: contract.filing?.brokerageId ?? null,
        file_number: contract.filing?.fileNumber ?? null,
        review_state: contract.filing && reviewStateOf(contract),
        at_rest: isAtRest(contract),
        clients,
        client_order: clients[0] ? sortable(clients[0]) : null,
        address_order: sortable(formatStreet(contract.property)),
        search: searchTextOf(contract),
        buyer_search: addressesOf(contract, 'buyer'),
        seller_search: addressesOf(contract, 'seller'),
        people: searchedPeopleOf(contract),
        created_by: contract.createdBy,
        created_at: contract.createdAt,
        steps: summarize(steps, contract, true),
        steps_open: steps.filter((step) => !isDone(step)).length,
        shared_steps: sharedSummaries(steps, contract),
      },
    ];
  },
};
