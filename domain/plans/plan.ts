import type { RuleId } from './deadlines/rules.ts';
import type { PlanMessage } from './plan-message.ts';
import type { PlanTodo } from './plan-todo.ts';

/**
 * What a step's days are counted from. The signing, or another step, counts from its completion date, and
 * until then from its due date. With `capped`, a late completion still counts from the due date. With
 * `from_end`, the count always runs from the due date, which is the end of that step's period.
 */
export type Anchor =
  | 'acceptance'
  | 'signing'
  | 'closing'
  | { step: string; capped?: boolean | undefined; from_end?: boolean | undefined };

/** How a step's due date is worked out. Negative `days` count back. */
export interface Timing {
  anchor: Anchor;
  days: number;
  rule: RuleId;
  /** The form gives "whichever is later": these days, or so many after another step. */
  or_later?: { step: string; days: number; from_end?: boolean | undefined } | undefined;
  /** The form gives "whichever is earlier": these days, or a count back from the closing. */
  or_earlier?: { days: number; rule: RuleId } | undefined;
}

/**
 * Who sees a step or a document: the agent's team alone, the team with the buyers or with the sellers, or everyone on
 * the contract. `our-side` is the team with the side that it represented at the time of sharing.
 */
export const AUDIENCES = ['team', 'buyers', 'sellers', 'our-side', 'everyone'] as const;
export type Audience = (typeof AUDIENCES)[number];

export const AUDIENCE_LABELS: Record<Audience, string> = {
  team: 'Our team only',
  buyers: 'Our team and the buyers',
  sellers: 'Our team and the sellers',
  'our-side': 'Our team and clients',
  everyone: 'Everyone on the contract',
};

/**
 * What a step is to the contract. The due date of the `closing` step is the closing date, and that of a
 * `with-closing` step always equals it. That of the `signing` step is the day the loan papers are signed.
 */
export const STEP_ROLES = ['acceptance', 'task', 'signing', 'closing', 'with-closing'] as const;
export type StepRole = (typeof STEP_ROLES)[number];

export const RESPONSIBLE = ['buyer', 'seller', 'both', 'agent', 'lender', 'title'] as const;
export type Responsible = (typeof RESPONSIBLE)[number];

/** Missing a `deadline` has consequences under the contract. A `target` is the office's own aim. */
export const STEP_KINDS = ['deadline', 'target'] as const;
export type StepKind = (typeof STEP_KINDS)[number];

/** A step that lacks a `required` document is flagged. It can be completed all the same. */
export const DOCUMENT_NEEDS = ['optional', 'required'] as const;
type DocumentNeed = (typeof DOCUMENT_NEEDS)[number];

/** What a step is, apart from when it is due. */
export interface StepDescription {
  title: string;
  /** A line of plain words for clients. */
  meaning: string;
  responsible: Responsible;
  kind: StepKind;
  audience: Audience;
  document: DocumentNeed;
}

export const FINANCINGS = ['loan', 'fha', 'va', 'cash'] as const;
export type Financing = (typeof FINANCINGS)[number];

export const FINANCING_LABELS: Record<Financing, string> = {
  loan: 'Loan',
  fha: 'FHA loan',
  va: 'VA loan',
  cash: 'Cash',
};

/**
 * `loan` holds for any loan, and `conventional` for one that is neither FHA nor VA. `not-cash` and `conventional`
 * also hold while the financing has not been stated.
 */
export const CONDITIONS = ['loan', 'not-cash', 'conventional', 'cash', 'hoa'] as const;
export type Condition = (typeof CONDITIONS)[number];

export interface PlanStep extends StepDescription {
  /** Permanent, and the same on every contract made from the plan. */
  id: string;
  role: StepRole;
  /** `days` is null if the form has a blank with no customary value: each contract must fill it in. */
  timing: Omit<Timing, 'days'> & { days: number | null };
  /** The cut-off, `HH:mm` or null for none, if it differs from that of the step's rule. */
  due_time?: string | null | undefined;
  /** The step ends at the one Time of Day Deadline that is written into the contract, as in Colorado. */
  time_of_day?: boolean | undefined;
  /** The form has a blank for these days, so the plan's value is only the usual one. */
  written?: boolean | undefined;
  /** The step applies only if something happens. It is left out, with what is counted from it, until it gets a term. */
  optional?: boolean | undefined;
  /** The step is left out of a contract that does not meet this. */
  only?: Condition | undefined;
  /** What no source confirmed. */
  doubt?: string | undefined;
}

/** The steps that a new contract starts with. A contract keeps its own copy of them. */
export interface Plan {
  id: string;
  name: string;
  /** The state whose form it follows. */
  state: string | null;
  /** Where its days come from. */
  basis: string;
  steps: PlanStep[];
  /** Only a saved plan can have them. */
  todos?: PlanTodo[] | undefined;
  /** Absent means the usual ones, so read them with `messagesOf`. */
  messages?: PlanMessage[] | undefined;
}

/** A saved plan's version rises with each edit. A built-in plan has none. */
export type VersionedPlan = Plan & { version?: number | null };

export const MAX_STEPS = 200;
