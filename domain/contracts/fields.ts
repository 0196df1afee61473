import { EDITABLE_CARDS, type PartyField } from './party.ts';

const PARTY_LABELS = Object.fromEntries(
  EDITABLE_CARDS.flatMap((card) => [
    [card.name, `${card.label} name`],
    [card.email, `${card.label} email`],
    [card.phone, `${card.label} phone`],
  ]),
) as Record<PartyField, string>;

/** The editable fields of a contract: the API's name, and the label that users see. */
export const FIELD_LABELS = {
  address: 'Address',
  apartment: 'Apartment/unit',
  city: 'City',
  state: 'State',
  zipcode: 'ZIP code',
  time_zone: 'Time zone',
  side: 'Side',
  contract_acceptance_date: 'Acceptance date',
  closing_date: 'Closing date',
  sale_price: 'Sale price',
  earnest_money: 'Earnest money',
  mls_number: 'MLS number',
  escrow_number: 'Escrow number',
  ...PARTY_LABELS,
};

export const STEP_FIELD_LABELS = {
  due_date: 'Due date',
  status: 'Status',
  completed_on: 'Completion date',
  comments: 'Comments',
  internal_note: 'Internal note',
};

export type Field = keyof typeof FIELD_LABELS;
export type StepField = keyof typeof STEP_FIELD_LABELS;

export const FIELDS = Object.keys(FIELD_LABELS) as Field[];
export const STEP_FIELDS = Object.keys(STEP_FIELD_LABELS) as StepField[];
