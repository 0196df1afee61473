import { hash } from 'node:crypto';
import { isShownTo } from '#domain/contracts/activity/todo.ts';
import { formatAddress } from '#domain/places/address.ts';
import { withhold } from '#event-store/chain.ts';
import type { SealedEvent, StoredEvent } from '#event-store/event-store.ts';
import { withSignature } from '#workers/history/signed-file.ts';
import type { Exported } from './exported.ts';

export const HISTORY_FILE = 'history.json';
export const DOCUMENTS_FOLDER = 'documents';
export const MISSING_NOTE = `${DOCUMENTS_FOLDER}/MISSING.txt`;
export const FORMAT = 'closing-countdown-history';
export const FORMAT_VERSION = 1;

/** Drops the position, which is valid only in its own log. */
export function asSealed({ position: _, ...event }: StoredEvent): SealedEvent {
  return event;
}

/** A file that accompanies the JSON. `name` is its path relative to the JSON. */
export interface SignedFile {
  name: string;
  sha256: string;
}

export function asSignedFile({ name, content }: { name: string; content: string | Uint8Array }): SignedFile {
  return { name, sha256: hash('sha256', content) };
}

export function toSignedJson(
  { by, at, contract, streams, entries, check, leftOut = [], key, rights }: Exported,
  files: SignedFile[] = [],
): string {
  const unsigned = {
    format: FORMAT,
    format_version: FORMAT_VERSION,
    contract_id: contract.contract_id,
    address: formatAddress(contract),
    exported_at: at,
    exported_by: by,
    signer: key.signer,
    // A truncated stream looks intact in a file, so the faults that the server knew of are signed too.
    faults: [...check.faults, ...leftOut],
    // Present even when empty, or the JSON would pass for 0.1.0's, whose signature covers no PDF or CSV.
    files,
    history: entries,
    events: streams.contract.events.map(asSealed),
    activity: streams.activity.events
      .map(asSealed)
      .map((event) => (isShownTo(rights, event) ? event : withhold(event))),
  };
  return withSignature(unsigned, key);
}
