import type { EventStore } from '#event-store/event-store.ts';
import { logFaultsAgainst } from '../verify-export.ts';
import type { OfficeExport } from './read-office.ts';

export interface OfficeTally {
  events: number;
  documents: number;
  faults: number;
}

/** Checks every part of an office's export, and with `store`, that the live log still holds its events. */
export async function verifyOffice(
  office: OfficeExport,
  onFault: (line: string) => void,
  { store, signal }: { store?: EventStore; signal?: AbortSignal } = {},
): Promise<OfficeTally> {
  const tally = { events: 0, documents: 0, faults: 0 };
  for await (const part of office.parts()) {
    signal?.throwIfAborted();
    const inLog = store ? await logFaultsAgainst(part, store) : [];
    const faults = [
      ...part.faults,
      ...inLog.map((line) => (part.contract ? `${part.contract.folder}: ${line}` : line)),
    ];
    for (const fault of faults) onFault(fault);
    tally.faults += faults.length;
    tally.documents += part.documents;
    for (const { events } of part.streams) tally.events += events.length;
  }
  return tally;
}
