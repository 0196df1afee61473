import type { Aggregate, DomainEvent } from '../aggregate.ts';
import { accept, type Decision } from '../decision.ts';

/** A contract was given the next number of its year. */
export type RegisterEvent = DomainEvent<'FileNumberIssued', { contractId: string; fileNumber: string }>;

/** A brokerage's file numbers, as a linked list, newest first, so that adding one copies nothing. */
export type Register = { contractId: string; fileNumber: string; previous: Register } | null;

/** The register shares the brokerage's id, but has its own stream because it grows with every contract. */
export const registerAggregate: Aggregate<Register, RegisterEvent> = {
  category: 'register',
  initial: null,
  evolve(previous, { type, data }): Register {
    if (type === 'FileNumberIssued') return { ...data, previous };
    throw new Error(`This release does not know the register event ${type satisfies never}.`);
  },
};

function find(register: Register, matches: (entry: NonNullable<Register>) => boolean): string | undefined {
  for (let entry = register; entry; entry = entry.previous) if (matches(entry)) return entry.fileNumber;
  return undefined;
}

export function fileNumberOf(register: Register, contractId: string): string | undefined {
  return find(register, (entry) => entry.contractId === contractId);
}

/** Issues numbers such as `2027-0042`. Idempotent, so a retry leaves no gap and numbers nothing twice. */
export function issueFileNumbers(
  register: Register,
  wanted: readonly { contractId: string; year: string }[],
): Decision<RegisterEvent> {
  const years = new Map(wanted.map(({ contractId, year }) => [contractId, year]));
  for (let entry = register; entry; entry = entry.previous) years.delete(entry.contractId);
  const events: RegisterEvent[] = [];
  let latest = register;
  for (const [contractId, year] of years) {
    const last = find(latest, ({ fileNumber }) => fileNumber.startsWith(`${year}-`));
    const count = Number(last?.split('-')[1] ?? 0) + 1;
    const data = { contractId, fileNumber: `${year}-${String(count).padStart(4, '0')}` };
    events.push({ type: 'FileNumberIssued', data });
    latest = { ...data, previous: latest };
  }
  return accept(...events);
}
