// A record has the closing and acceptance dates twice each: in a field, and on a step. An edit may change
// just one copy. If it is retried without a version, the other, stale copy would look like the change.
import type { CalendarDate } from '../../calendar/dates.ts';
import { formatDate } from '../../calendar/format.ts';
import { type Refused, refuseFields } from '../../decision.ts';
import { type Contract, closingDateOf } from '../contract.ts';
import type { ContractEdit, StepEdit } from '../input.ts';
import { type Step, UNKNOWN_DAY } from '../step.ts';

const TWINS = [
  { field: 'closing_date', dateOf: closingDateOf, role: 'closing', follower: 'with-closing' },
  {
    field: 'contract_acceptance_date',
    dateOf: (contract: Contract): CalendarDate => contract.acceptanceDate,
    role: 'acceptance',
    follower: undefined,
  },
] as const;

type Twin = (typeof TWINS)[number];

/** One place where an edit gives the date. */
interface Mention {
  path: string;
  date: CalendarDate;
  storedIn(contract: Contract): CalendarDate | null | undefined;
}

interface Past {
  /** The contract as each command left it, oldest first. */
  versions: readonly Contract[];
  /** The `updated_at` of the record that was sent back, if it has one. */
  readAt: string | undefined;
}

const stepOf = ({ steps }: Contract, { step_id, step = 0 }: StepEdit): Step | undefined =>
  step_id === undefined ? steps[step - 1] : steps.find(({ id }) => id === step_id);

function mentionsOf({ field, dateOf, role }: Twin, edit: ContractEdit, contract: Contract): Mention[] {
  const onSteps = (edit.steps ?? []).flatMap((each, index) => {
    if (stepOf(contract, each)?.role !== role) return [];
    const stored = ({ steps }: Contract): Step | undefined => steps.find((step) => step.role === role);
    const [due, completed] = [each.due_date, role === 'acceptance' ? each.completed_on : undefined];
    return [
      { path: `steps.${index}.due_date`, date: due, storedIn: (at: Contract) => stored(at)?.dueDate },
      {
        path: `steps.${index}.completed_on`,
        date: completed,
        storedIn: (at: Contract) => stored(at)?.completedOn,
      },
    ];
  });
  return [{ path: field, date: edit[field], storedIn: dateOf }, ...onSteps].flatMap(({ date, ...mention }) =>
    date && date !== UNKNOWN_DAY ? [{ ...mention, date }] : [],
  );
}

/** The edit, with every copy of the date `read` replaced by `meant`. */
function withOneDate(
  twin: Twin,
  edit: ContractEdit,
  contract: Contract,
  [read, meant]: [CalendarDate, CalendarDate],
): ContractEdit {
  const steps = edit.steps?.map((each) => {
    const role = stepOf(contract, each)?.role;
    if (!role || (role !== twin.role && role !== twin.follower)) return each;
    return {
      ...each,
      ...(each.due_date === read && { due_date: meant }),
      ...(role === 'acceptance' && each.completed_on === read && { completed_on: meant }),
    };
  });
  return { ...edit, [twin.field]: meant, steps };
}

function settle(
  twin: Twin,
  edit: ContractEdit,
  contract: Contract,
  { versions, readAt }: Past,
): ContractEdit | Refused {
  const present = twin.dateOf(contract);
  const mentions = mentionsOf(twin, edit, contract);
  const kept = mentions.find(({ date }) => date === present);
  const changed = mentions.filter(({ date, storedIn }) => date !== present && date !== storedIn(contract));
  const [other] = changed;
  if (!kept || !other || changed.some(({ date }) => date !== other.date)) return edit;

  const wasRead = (version: Contract): boolean =>
    changed.every(({ date, storedIn }) => date === storedIn(version));
  const mayBeRepeat = versions.some((version, index) => {
    const next = versions[index + 1];
    return next && wasRead(version) && twin.dateOf(version) !== present && twin.dateOf(next) === present;
  });
  const repeat = withOneDate(twin, edit, contract, [other.date, present]);
  const refused = refuseFields({
    [other.path]: `${other.path} is ${formatDate(other.date)} and ${kept.path} is ${formatDate(present)}. Send the day that is meant in both, or send version`,
    [kept.path]: `${kept.path} and ${other.path} must be the same day`,
  });

  const readings = versions.filter(({ updatedAt }) => updatedAt === readAt);
  if (readings.length > 0 && readings.every(wasRead)) return repeat;
  if (readings.length > 0 && !readings.some(wasRead)) return edit;

  // If a `with-closing` step agrees with the field, the closing step is the copy that was changed.
  const fieldIsAsRead = edit.steps?.some(
    (each) =>
      twin.follower &&
      stepOf(contract, each)?.role === twin.follower &&
      each.due_date &&
      each.due_date === edit[twin.field],
  );
  if (!fieldIsAsRead) return mayBeRepeat ? refused : edit;
  if (other.path !== twin.field) return edit;
  return mayBeRepeat ? repeat : refused;
}

/** For an edit without a version: makes a retry a no-op, and refuses one that could be a retry or an undo. */
export function settleTwinDates(
  edit: ContractEdit,
  contract: Contract,
  past: Past,
): { ok: true; edit: ContractEdit } | Refused {
  let settled = edit;
  for (const twin of TWINS) {
    const outcome = settle(twin, settled, contract, past);
    if ('refusal' in outcome) return outcome;
    settled = outcome;
  }
  return { ok: true, edit: settled };
}
