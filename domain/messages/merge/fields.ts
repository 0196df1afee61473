import { daysBetween } from '../../calendar/dates.ts';
import { CONTACT_PARTS, EDITABLE_CARDS, ROLE_LABELS } from '../../contracts/party.ts';
import type { StepRecord } from '../../contracts/record.ts';
import { formatDollars } from '../../money.ts';
import { formatPhone } from '../../phone.ts';
import { formatAddress, formatStreet } from '../../places/address.ts';
import type { Side } from '../../side.ts';
import {
  deadlines,
  doneThisWeek,
  dueWithCutOff,
  fullDay,
  nextSteps,
  people,
  readerSteps,
  timeline,
} from './lists.ts';
import type { Part, ReaderView } from './reader-view.ts';

export const FIELD_GROUPS = ['The reader', 'Lists', 'Dates', 'The property and deal', 'People'] as const;

export interface MergeField {
  /** What stands between the braces. */
  name: string;
  label: string;
  group: (typeof FIELD_GROUPS)[number];
  /** It fills a paragraph of its own, so a subject cannot hold it. */
  isBlock?: true;
  /** Null where it is empty for this reader. */
  value(view: ReaderView): string | Part | null;
  /** Why it is empty, if not simply because the contract does not say. */
  whyEmpty?(view: ReaderView): string;
}

type Value = MergeField['value'];

const inGroup =
  (group: MergeField['group']) =>
  (name: string, label: string, value: Value, rest: Partial<MergeField> = {}): MergeField => ({
    name,
    label,
    group,
    value,
    ...rest,
  });

const reader = inGroup('The reader');
const date = inGroup('Dates');
const deal = inGroup('The property and deal');
const person = inGroup('People');
const list = (name: string, label: string, value: Value): MergeField =>
  inGroup('Lists')(name, label, value, { isBlock: true });

const dollars = (amount: number | null): string | null => (amount === null ? null : formatDollars(amount));
const phone = (number: string | null): string | null => number && formatPhone(number);

const stepOf = ({ contract }: ReaderView, id: string | null): StepRecord | undefined =>
  contract.steps.find(({ step_id }) => step_id === id);

function dueOf(view: ReaderView, id: string | null): string | null {
  const step = stepOf(view, id);
  return step && step.status !== 'Not required' && !view.contract.cancellation
    ? dueWithCutOff(view.contract, step)
    : null;
}

const CANCELLED = 'The contract is cancelled, so its dates no longer apply';

function whyNoStep(view: ReaderView, id: string | null): string {
  if (id === null) return 'The message is not about a step';
  if (!stepOf(view, id)) return 'That step has no date on this contract, or is hidden from them';
  return view.contract.cancellation ? CANCELLED : 'That step is not required';
}

const ofOwnStep = { whyEmpty: (view: ReaderView): string => whyNoStep(view, view.stepId) };
const ofSender = { whyEmpty: (): string => 'Add it under Account' };
const ofContact = { whyEmpty: (): string => 'The contract does not have it, or it is hidden from them' };

const REPRESENTED: Record<Side, string> = {
  buyer: 'the buyer',
  seller: 'the seller',
  both: 'the buyer and the seller',
};

function daysToClosing({ contract, now }: ReaderView): string | null {
  const days = daysBetween(now.date, contract.closing_date);
  return days < 0 || contract.closed_on || contract.cancellation ? null : String(days);
}

/** A field that the API also has goes by the API's name. */
export const MERGE_FIELDS: readonly MergeField[] = [
  reader('greeting', 'Hello, with their name if known', ({ reader: { name } }) =>
    name ? `Hello ${name},` : 'Hello,',
  ),
  reader('reader_name', 'Their name', (view) => view.reader.name),
  reader(
    'reader_first_name',
    'The first word of their name',
    (view) => view.reader.name?.split(' ')[0] ?? null,
  ),
  reader('link', 'Their own link', ({ noLink }) => (noLink ? null : { type: 'link' }), {
    isBlock: true,
    whyEmpty: ({ noLink }) => noLink ?? '',
  }),

  list('timeline', 'Every step, with its date', timeline),
  list('deadlines', 'Open deadlines', deadlines),
  list('next_steps', 'What is next', nextSteps),
  list('reader_steps', 'What is up to the reader', readerSteps),
  list('done_this_week', 'What was done in the past week', doneThisWeek),
  list('people', 'Who is who', people),

  date(
    'closing_date',
    'Closing date',
    ({ contract }) => (contract.cancellation ? null : fullDay(contract.closing_date)),
    { whyEmpty: () => CANCELLED },
  ),
  date('days_to_closing', 'Days to closing', daysToClosing, { whyEmpty: () => 'No closing lies ahead' }),
  date('contract_acceptance_date', 'Acceptance date', ({ contract }) =>
    fullDay(contract.contract_acceptance_date),
  ),
  date('closed_on', 'Day closed', ({ contract: { closed_on } }) => closed_on && fullDay(closed_on), {
    whyEmpty: () => 'The sale has not closed',
  }),
  date(
    'cancelled_on',
    'Day cancelled',
    ({ contract: { cancellation } }) =>
      cancellation?.cancelled_on ? fullDay(cancellation.cancelled_on) : null,
    {
      whyEmpty: () => 'The contract has no day of cancellation',
    },
  ),
  date('step_title', 'This step', (view) => stepOf(view, view.stepId)?.title ?? null, ofOwnStep),
  date('step_due', "This step's date and cut-off", (view) => dueOf(view, view.stepId), ofOwnStep),

  deal('address', 'Street address, with its unit', ({ contract }) => formatStreet(contract)),
  deal('full_address', 'Whole address', ({ contract }) => formatAddress(contract)),
  deal('city', 'City', ({ contract }) => contract.city),
  deal('state', 'State', ({ contract }) => contract.state),
  deal('zipcode', 'ZIP code', ({ contract }) => contract.zipcode),
  deal('represented', 'Whom we represent', ({ contract, isSideKnown }) =>
    isSideKnown ? REPRESENTED[contract.side] : null,
  ),
  deal('sale_price', 'Sale price', ({ contract }) => dollars(contract.sale_price)),
  deal('earnest_money', 'Earnest money', ({ contract }) => dollars(contract.earnest_money)),
  deal('mls_number', 'MLS number', ({ contract }) => contract.mls_number),
  deal('escrow_number', 'Escrow number', ({ contract }) => contract.escrow_number),

  person('sender_name', 'Your name', ({ sender }) => sender.name, ofSender),
  person('sender_email', 'Your e-mail', ({ sender }) => sender.email),
  person('sender_phone', 'Your phone', ({ sender }) => phone(sender.phone), ofSender),
  person('agent_name', "Agent's name", ({ contract }) => contract.agent_name),
  person('agent_email', "Agent's e-mail", ({ contract }) => contract.agent_email),
  person('agent_phone', "Agent's phone", ({ contract }) => phone(contract.agent_phone)),
  ...EDITABLE_CARDS.flatMap((card) => [
    person(card.name, `${card.label}'s name`, ({ contract }) => contract[card.name]),
    person(card.email, `${card.label}'s e-mail`, ({ contract }) => contract[card.email], ofContact),
    person(card.phone, `${card.label}'s phone`, ({ contract }) => phone(contract[card.phone]), ofContact),
  ]),
  ...(['other_agent', 'escrow_officer', 'inspector', 'attorney'] as const).flatMap((role) =>
    CONTACT_PARTS.map((part) =>
      person(
        `${role}_${part}`,
        `${ROLE_LABELS[role]}'s ${part === 'email' ? 'e-mail' : part}`,
        ({ contract }) => {
          const values = contract.people.flatMap((each) => (each.role === role && each[part]) || []);
          return (part === 'phone' ? values.map(formatPhone) : values).join(' and ') || null;
        },
      ),
    ),
  ),
];

const AMBIGUOUS = 'Since the plan was changed, two steps go by that name. Write from the one that you mean';

/** The field for any one step's date: `{{due.inspection}}`. */
export const stepField = (stepId: string, title = 'A step'): MergeField =>
  date(
    `due.${stepId}`,
    `${title}: date and cut-off`,
    (view) => {
      const [id = null, other] = view.stepsMeant(stepId);
      return other ? null : dueOf(view, id);
    },
    {
      whyEmpty(view): string {
        const [id = stepId, other] = view.stepsMeant(stepId);
        return other ? AMBIGUOUS : whyNoStep(view, id);
      },
    },
  );

export function fieldNamed(name: string): MergeField | undefined {
  const stepId = /^due\.([a-z0-9-]+)$/.exec(name)?.[1];
  return stepId ? stepField(stepId) : MERGE_FIELDS.find((field) => field.name === name);
}
