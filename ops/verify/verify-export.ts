import type { ChainedEvent, EventStore } from '#event-store/event-store.ts';
import { faultsIn, inLogOrder } from '#event-store/faults.ts';
import type { ExportFile } from './read-export.ts';

export interface ExportedStream {
  name: string;
  events: readonly ChainedEvent[];
}

type SignedStreams = Pick<ExportFile, 'isSigned' | 'signer' | 'faults'> & {
  streams: readonly ExportedStream[];
};

/** A line for each thing that is wrong with an export. `fingerprint` is the signer that it must have. */
export function exportFaults(file: SignedStreams, fingerprint?: string): string[] {
  const chains = file.streams
    .flatMap(({ name, events }) => faultsIn(name, events))
    .map(({ stream, problem }) => `${stream}: ${problem}.`);
  if (!file.isSigned)
    return ['The signature does not match: the file was changed after it was signed.', ...chains];
  const isStranger = fingerprint !== undefined && fingerprint !== file.signer.fingerprint;
  return [
    ...(isStranger ? [`The file was signed by another key than the required ${fingerprint}.`] : []),
    ...chains,
    ...file.faults.map((fault) => `The server found this when it made the export: ${fault}`),
  ];
}

/** A line for each exported event that is missing or different in the log. Newer events are not faults. */
export async function logFaultsAgainst(
  file: Pick<SignedStreams, 'streams'>,
  store: EventStore,
): Promise<string[]> {
  const lines: string[] = [];
  for (const { name, events } of file.streams) {
    const witnesses = events.map(({ version, hash }) => ({ source: 'the export', version, hash }));
    const faults = faultsIn(name, inLogOrder(await store.readStream(name)), witnesses.reverse());
    lines.push(...faults.map(({ problem }) => `In the live log, ${name}: ${problem}.`));
  }
  return lines;
}
