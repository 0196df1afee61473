import type { Aggregate } from '#domain/aggregate.ts';
import type { Instant } from '#domain/calendar/dates.ts';
import type { Contract } from '#domain/contract/contract.ts';
import type { ContractEvent } from '#domain/contract/events.ts';
import { contractAggregate } from '#domain/contract/evolve.ts';
import { type ContractFacts, factsOf, outcomesOf, type StepOutcome } from '#domain/reports/facts.ts';

/** It held from `valid_from` up to, and not at, `valid_to`. */
export type Valid<Facts> = Facts & { valid_from: Instant; valid_to: Instant | null };

/** A contract, with all that reports have ever known of it. */
export interface ContractPast {
  contract: Contract | null;
  facts: Valid<ContractFacts>[];
  /** By step id. */
  outcomes: ReadonlyMap<string, Valid<StepOutcome>[]>;
}

function holding<Facts extends object>(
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
  // The events of one append share an instant, and what held between them was never true.
  const ended = open && open.valid_from < at ? [{ ...open, valid_to: at }] : [];
  const begun = facts ? [{ ...facts, valid_from: at, valid_to: null }] : [];
  return [...(open ? periods.slice(0, -1) : periods), ...ended, ...begun];
}

export const contractPastAggregate: Aggregate<ContractPast, ContractEvent> = {
  category: contractAggregate.category,
  initial: { contract: null, facts: [], outcomes: new Map() },
  evolve(past, event): ContractPast {
    const contract = contractAggregate.evolve(past.contract, event);
    if (!contract) return past;
    const facts = holding(past.facts, factsOf(contract), event.recordedAt);
    if (contract.steps === past.contract?.steps) return { ...past, contract, facts };
    const current = outcomesOf(contract);
    const stepIds = new Set([...past.outcomes.keys(), ...current.keys()]);
    const outcomes = new Map(
      [...stepIds].map((id) => [id, holding(past.outcomes.get(id) ?? [], current.get(id), event.recordedAt)]),
    );
    return { contract, facts, outcomes };
  },
};
