import { z } from 'zod';
import type { SealedEvent } from '#event-store/event-store.ts';
import { parseStream } from '#event-store/streams.ts';
import type { LoggedContract } from '#projections/reports/logged-contracts.ts';
import type { SetAside } from '#projections/runner/set-aside/set-aside.ts';
import type { IndexedContract } from './office-index.ts';

export type ListedFile = Pick<IndexedContract, 'contract_id' | 'file_number'>;

/** A file number names a folder, so one that was altered into anything else is not used. */
export const fileNumber = z.string().regex(/^\d{4}-\d{4,9}$/);
const issued = z.object({ contractId: z.guid(), fileNumber });

/** The numbers in a register's events. An event that cannot be read is skipped: the chain check reports it. */
export function filesInRegister(events: readonly SealedEvent[]): ListedFile[] {
  return events.flatMap((event) => {
    const { data } = issued.safeParse(event.data);
    return data ? { contract_id: data.contractId, file_number: data.fileNumber } : [];
  });
}

/**
 * Every contract that a brokerage has filed, by file number. The register has them all, except those that wait
 * for a number. The views supply those, and whatever a damaged register has lost.
 */
export function listFiles(
  register: readonly SealedEvent[],
  logged: readonly LoggedContract[],
  setAside: readonly SetAside[],
): ListedFile[] {
  const all: ListedFile[] = [
    ...setAside.map(({ stream }) => ({ contract_id: parseStream(stream).id, file_number: null })),
    ...logged.flatMap(({ contract, file_number }) =>
      contract ? { contract_id: contract.contract_id, file_number } : [],
    ),
    ...filesInRegister(register),
  ];
  const { compare } = new Intl.Collator('en-US', { numeric: true });
  return [...new Map(all.map((file) => [file.contract_id, file])).values()].sort((one, other) =>
    compare(one.file_number ?? 'last', other.file_number ?? 'last'),
  );
}
