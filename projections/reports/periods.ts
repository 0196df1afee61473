import type { RawBuilder } from 'kysely';
import { sql } from 'kysely';
import type { Recorded } from '#domain/aggregate.ts';
import type { Instant } from '#domain/calendar/dates.ts';
import type { Contract } from '#domain/contracts/contract.ts';
import type { ContractEvent } from '#domain/contracts/events.ts';
import { contractAggregate } from '#domain/contracts/evolve.ts';
import { type ContractFacts, factsOf, outcomeOf, type StepOutcome } from '#domain/reports/facts.ts';
import { type ReviewOutcome, reviewOutcomeOf } from '#domain/reports/file-facts.ts';
import type { ViewAggregate } from '../runner/view.ts';

/** Facts that were true from `valid_from` (inclusive) to `valid_to` (exclusive). */
export type Valid<Facts> = Facts & { valid_from: Instant; valid_to: Instant | null };

/** A contract, with the history of the facts that reports use. */
export interface ContractPast {
  contract: Contract | null;
  facts: Valid<ContractFacts>[];
  /** By step id. */
  outcomes: ReadonlyMap<string, Valid<StepOutcome>[]>;
  /** By the decision's place in the filing. */
  reviews: Valid<ReviewOutcome>[][];
}

export function withPeriod<Facts extends object>(
  periods: Valid<Facts>[],
  facts: Facts | undefined,
  at: Instant,
): Valid<Facts>[] {
  const last = periods.at(-1);
  const open = last?.valid_to === null ? last : undefined;
  const isUnchanged =
    open && facts
      ? (Object.keys(facts) as (keyof Facts)[]).every((key) => facts[key] === open[key])
      : !open && !facts;
  if (isUnchanged) return periods;
  // Events of one append share a timestamp, so drop the zero-length periods between them.
  const ended = open && open.valid_from < at ? [{ ...open, valid_to: at }] : [];
  const begun = facts ? [{ ...facts, valid_from: at, valid_to: null }] : [];
  return [...(open ? periods.slice(0, -1) : periods), ...ended, ...begun];
}

/** Examines only changed steps. A fold keeps the same object for an unchanged step. */
function outcomesAfter(past: ContractPast, { steps }: Contract, at: Instant): ContractPast['outcomes'] {
  const before = past.contract?.steps ?? [];
  if (steps === before) return past.outcomes;
  const touched = [
    ...before.filter((step, index) => step !== steps[index]),
    ...steps.filter((step, index) => step !== before[index]),
  ];
  const changed = [...new Set(touched.map(({ id }) => id))].flatMap((id) => {
    const periods = past.outcomes.get(id) ?? [];
    const next = withPeriod(periods, outcomeOf(steps.find((step) => step.id === id)), at);
    return next === periods ? [] : [[id, next] as const];
  });
  return changed.length > 0 ? new Map([...past.outcomes, ...changed]) : past.outcomes;
}

/** Likewise examines only changed decisions. A release ends them all. */
function reviewsAfter(
  past: ContractPast,
  { filing, property }: Contract,
  at: Instant,
): ContractPast['reviews'] {
  const [before, after] = [past.contract?.filing?.decisions, filing?.decisions];
  const isSameZone = property.timeZone === past.contract?.property.timeZone;
  if (after === before && isSameZone) return past.reviews;
  return Array.from({ length: Math.max(past.reviews.length, after?.length ?? 0) }, (_, place) => {
    const periods = past.reviews[place] ?? [];
    if (after?.[place] === before?.[place] && isSameZone) return periods;
    return withPeriod(periods, reviewOutcomeOf(after?.[place], property.timeZone), at);
  });
}

export const contractPastAggregate: ViewAggregate<ContractPast> = {
  category: contractAggregate.category,
  initial: { contract: null, facts: [], outcomes: new Map(), reviews: [] },
  holds: { aggregate: contractAggregate, stateIn: ({ contract }) => contract },
  evolve(past, event: Recorded<ContractEvent>): ContractPast {
    const contract = contractAggregate.evolve(past.contract, event);
    if (!contract) return past;
    const at = event.recordedAt;
    const facts = withPeriod(past.facts, factsOf(contract), at);
    return {
      contract,
      facts,
      outcomes: outcomesAfter(past, contract, at),
      reviews: reviewsAfter(past, contract, at),
    };
  },
};

/** SQL condition: the row was valid at `asOf`, or is valid now if `asOf` is undefined. */
export function heldAt(table: string, asOf: Instant | RawBuilder<Instant> | undefined): RawBuilder<boolean> {
  const [from, to] = [sql.ref(`${table}.valid_from`), sql.ref(`${table}.valid_to`)];
  return asOf ? sql`${from} <= ${asOf} and (${to} is null or ${to} > ${asOf})` : sql`${to} is null`;
}
