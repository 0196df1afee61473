import type { Conflict } from '../../decision.ts';
import { conflictsIn, type Fields, threeWayMerge, type Versions } from '../../merge.ts';
import { FIELD_LABELS, STEP_FIELD_LABELS, STEP_FIELDS } from '../fields.ts';
import { CONTACT_PARTS, EDITABLE_CARDS, type PartyField } from '../party.ts';
import type { ContractRecord } from '../record.ts';
import type { Intent, StepChanges } from './intent.ts';

type Card = (typeof EDITABLE_CARDS)[number];

export const fieldsOfCard = (card: Card): PartyField[] => CONTACT_PARTS.map((part) => card[part]);

export const personOn = ({ people }: ContractRecord, { role }: Card): string | undefined =>
  people.find((person) => person.role === role)?.person_id;

/**
 * Whether one side removed a card's person while the other changed them. Merged field by field, that would leave
 * part of a person, such as an address with no name.
 */
export function isCardContested(
  card: Card,
  versions: Versions<Fields<PartyField>>,
  wasReplaced: boolean,
): boolean {
  const whole = (values: Fields<PartyField>): { card: Conflict['yours'][] } => ({
    card: fieldsOfCard(card).map(
      (field) => (values[field] === undefined ? versions.base[field] : values[field]) || null,
    ),
  });
  const [base, yours, theirs] = [whole(versions.base), whole(versions.yours), whole(versions.theirs)];
  const isRemoved = wasReplaced || !yours.card.some(Boolean);
  return (
    isRemoved &&
    base.card.some(Boolean) &&
    threeWayMerge(['card'], { base, yours, theirs }).clashing.length > 0
  );
}

function cardConflicts({ fields }: Intent, base: ContractRecord, theirs: ContractRecord): Conflict[] {
  const yours = { ...base, ...fields };
  return EDITABLE_CARDS.filter((card) =>
    isCardContested(card, { base, yours, theirs }, personOn(base, card) !== personOn(theirs, card)),
  )
    .flatMap(fieldsOfCard)
    .filter((field) => yours[field] !== theirs[field])
    .map((field) => ({
      field,
      label: FIELD_LABELS[field],
      theirs: theirs[field],
      yours: yours[field] ?? null,
    }));
}

function stepConflicts(changes: StepChanges, from: ContractRecord, current: ContractRecord): Conflict[] {
  const [base, theirs] = [from, current].map(({ steps }) =>
    steps.find(({ step_id }) => step_id === changes.stepId),
  );
  if (!base) return [];
  // Reopening a step takes its completion date away.
  const reopens = changes.status !== undefined && changes.status !== 'Completed';
  const yours = reopens ? { ...changes, completed_on: null } : changes;
  const conflicts = theirs
    ? conflictsIn(STEP_FIELD_LABELS, { base, yours, theirs })
    : STEP_FIELDS.filter((field) => changes[field] !== undefined).map((field) => ({
        field,
        label: STEP_FIELD_LABELS[field],
        theirs: null,
        yours: changes[field] ?? null,
      }));
  return conflicts.map(({ field, label, ...values }) => ({
    field: `${changes.path}.${field}`,
    step_id: changes.stepId,
    label: `${label} of step ${base.step}${theirs ? '' : ', which was removed'}`,
    ...values,
  }));
}

/** What an editor changed, and someone else has meanwhile set to another value or removed. */
export function conflictsOf(intent: Intent, base: ContractRecord, theirs: ContractRecord): Conflict[] {
  const ofCards = cardConflicts(intent, base, theirs);
  return [
    ...conflictsIn(FIELD_LABELS, { base, yours: intent.fields, theirs }).filter(
      ({ field }) => !ofCards.some((conflict) => conflict.field === field),
    ),
    ...ofCards,
    ...intent.steps.flatMap((changes) => stepConflicts(changes, base, theirs)),
  ];
}
