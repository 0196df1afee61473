import type { Instant } from '../calendar/dates.ts';
import type { Audience } from '../plans/plan.ts';

export const MAX_DOCUMENT_BYTES = 50 * 1024 * 1024;
export const TOO_LARGE = 'A document can be at most 50 MB.';
export const EMPTY_FILE = 'This file is empty.';

/** All versions of all of a contract's documents, withdrawn ones too. */
export const MAX_UPLOADS = 1000;

/** What is known of the bytes that were uploaded. The bytes themselves are never in the log. */
export interface DocumentFile {
  name: string;
  /** Detected from the content, never taken from the sender. */
  mediaType: string;
  size: number;
  sha256: string;
}

export interface Withdrawal {
  by: string;
  at: Instant;
  reason: string;
}

export interface DocumentVersion extends DocumentFile {
  /** From 1. */
  number: number;
  by: string;
  at: Instant;
  withdrawal: Withdrawal | null;
}

/** Who sees a document, and what it belongs to: a step, an amendment, or with neither, the contract. */
export interface Placement {
  audience: Audience;
  stepId: string | null;
  amendmentId: string | null;
  /** The checklist's item that it is for. A step's own item goes by `stepId`. */
  itemId?: string | null;
}

export interface Document extends Placement {
  id: string;
  versions: DocumentVersion[];
  /** How many versions existed at a broker's review, or while the contract was closed. */
  lockedVersions?: number;
  /** When it was last moved to another step or item. */
  movedAt?: Instant;
}

/** The newest version that was not withdrawn. */
export function currentVersionOf({ versions }: Document): DocumentVersion | undefined {
  return versions.findLast(({ withdrawal }) => !withdrawal);
}

/** The current version's name, or the last version's if all are withdrawn. */
export function nameOfDocument(document: Document): string {
  return (currentVersionOf(document) ?? document.versions.at(-1))?.name ?? '';
}

/** Whether any version that is not withdrawn has this content. */
export function holdsContent(documents: readonly Document[], sha256: string): boolean {
  return documents.some(({ versions }) =>
    versions.some((each) => each.sha256 === sha256 && !each.withdrawal),
  );
}

/** `1.4 MB` */
export function formatSize(bytes: number): string {
  if (bytes < 1024) return `${bytes} ${bytes === 1 ? 'byte' : 'bytes'}`;
  const kilobytes = Math.round(bytes / 1024);
  return kilobytes < 1000 ? `${kilobytes} kB` : `${(bytes / 1024 / 1024).toFixed(1)} MB`;
}

/** Whether withdrawing this version makes an earlier one current again. `inForce` are those not withdrawn, in order. */
export function uncoversEarlier(inForce: readonly number[], number: number): boolean {
  return inForce.length > 1 && inForce.at(-1) === number;
}
