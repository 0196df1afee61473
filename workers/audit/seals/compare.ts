// Holds events against what a seal says of them. Sealing, the page and `verify` all judge by these functions.

import type { End, Finding, NamedContract, Statement } from '#domain/audit/seals/seal.ts';
import { SEAL_MARGIN_MS } from '#domain/audit/seals/seal.ts';
import type { Instant } from '#domain/calendar/dates.ts';
import { formatDate } from '#domain/calendar/format.ts';
import type { ChainedEvent } from '#event-store/event-store.ts';
import { faultsIn, type Witness } from '#event-store/faults.ts';
import { belongsTo, type SealedStream } from './subject.ts';

export type Problem = Omit<Finding, 'contract'>;

export const about = (contract: NamedContract | null, problems: readonly Problem[]): Finding[] =>
  problems.map((problem) => ({
    ...problem,
    contract: contract && {
      contract_id: contract.contract_id,
      file_number: contract.file_number,
      address: contract.address,
    },
  }));

export const sealAsWitness = (end: End | null | undefined): Witness[] =>
  end ? [{ ...end, source: 'the seal' }] : [];

/** What is wrong with a whole stream, given in log order. */
export function damageIn(
  { name, place }: SealedStream,
  events: readonly ChainedEvent[],
  witnesses: readonly Witness[],
): Problem[] {
  if (events.length === 0 && witnesses.length > 0)
    return [{ kind: 'removed', problem: `Nothing is left of ${place}.` }];
  const last = events.reduce((highest, { version }) => Math.max(highest, version), 0);
  const inChain = new Set(faultsIn(name, events).map(({ problem }) => problem));
  return faultsIn(name, events, witnesses).map(({ kind, version, problem }) => {
    // A witness knows only the last hash, so it cannot say which of the events up to there was changed.
    const isRehashed = kind === 'edited' && !inChain.has(problem);
    const words = isRehashed
      ? `something up to version ${version} was rewritten, and given fresh hashes`
      : problem;
    return {
      kind: kind === 'removed' && version > last ? 'cut-short' : 'altered',
      problem: `In ${place}, ${words}.`,
    };
  });
}

const toSecond = (instant: Instant): string =>
  `${formatDate(instant.slice(0, 10))}, ${instant.slice(11, 19)} UTC`;

function datedBefore(recordedAt: Instant, sealedAt: Instant): string {
  return `${toSecond(recordedAt)}, but the seal of ${toSecond(sealedAt)} does not have it.`;
}

/** The events past a stream's sealed end that claim to be older than the seal. */
export function backdatedIn(
  { place }: SealedStream,
  events: readonly ChainedEvent[],
  end: End | null | undefined,
  sealedAt: Instant,
): Problem[] {
  return events
    .filter(({ version, recordedAt }) => version > (end?.version ?? 0) && recordedAt < sealedAt)
    .map(({ version, type, recordedAt }) => ({
      kind: 'backdated',
      problem: `In ${place}, version ${version} (${type}) is dated ${datedBefore(recordedAt, sealedAt)}`,
    }));
}

/** For a contract that a seal lacks. One that was made or brought in later is rightly absent. */
export function backdatedContract(
  { subject, sealed_at }: Pick<Statement, 'subject' | 'sealed_at'>,
  events: readonly ChainedEvent[],
): Problem[] {
  const before = events.filter(({ recordedAt }) => recordedAt < sealed_at);
  const claim = before.findLast((event) => belongsTo(subject, [event]) !== undefined);
  if (!claim || !belongsTo(subject, [claim])) return [];
  // It may have been given away while the seal was being made.
  const madeBy = new Date(Date.parse(sealed_at) + 2 * SEAL_MARGIN_MS).toISOString();
  const meanwhile = events.filter(({ recordedAt }) => recordedAt >= sealed_at && recordedAt < madeBy);
  if (meanwhile.some((event) => belongsTo(subject, [event]) === false)) return [];
  const problem = `The whole contract claims to have been on file since ${datedBefore(claim.recordedAt, sealed_at)}`;
  return [{ kind: 'backdated', problem }];
}
