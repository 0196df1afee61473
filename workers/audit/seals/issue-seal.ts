import type { Actor } from '#domain/aggregate.ts';
import { recordSeal, type SealChain, type SealRecord } from '#domain/audit/seals/chain.ts';
import { SEAL_FORMAT, SEAL_FORMAT_VERSION, type Statement } from '#domain/audit/seals/seal.ts';
import type { Refused } from '#domain/decision.ts';
import type { Executed } from '#event-store/repository.ts';
import type { WorkerDependencies } from '../../dependencies.ts';
import { withSignature } from '../../history/signed-file.ts';
import { loadExportKey } from '../../history/signing-key.ts';
import { dropOldSealFiles, storeSealFile } from './seal-files.ts';
import { sealedBytes, sealHash } from './seal-hash.ts';

export interface SealDependencies extends WorkerDependencies {
  timestampUrl: string | undefined;
}

/** Who wants a seal. One that no user asked for is the daily one. */
export interface Asker {
  actor: Actor;
  /** From `keyedCommandId`. */
  id?: string | undefined;
}

/** A seal is worth having without its stamp, and the next stamp covers it through the chain. */
async function stampOf(
  { timestampUrl, logger }: SealDependencies,
  unsigned: object,
): Promise<{ timestamp: string | null; stamp: SealRecord['stamp'] }> {
  if (!timestampUrl) return { timestamp: null, stamp: 'none' };
  const { requestStamp } = await import('./timestamp.ts');
  try {
    return { timestamp: await requestStamp(timestampUrl, sealedBytes(unsigned)), stamp: 'stamped' };
  } catch (err) {
    logger.error({ err }, 'a seal got no timestamp: check TIMESTAMP_URL');
    return { timestamp: null, stamp: 'failed' };
  }
}

/** Stamps and signs a statement, and adds it to its chain. The file is stored first, so no recorded seal lacks one. */
export async function issueSeal(
  deps: SealDependencies,
  statement: Statement,
  asker: Asker,
): Promise<Executed<SealChain> | Refused> {
  const { db, seals } = deps;
  const { subject, number, sealed_at, previous, faults, streams, contracts } = statement;
  const key = await loadExportKey(db);
  const head = {
    format: SEAL_FORMAT,
    format_version: SEAL_FORMAT_VERSION,
    subject,
    number,
    sealed_at,
    previous,
  };
  const unsigned = { ...head, signer: key.signer, faults, streams, contracts };
  const hash = sealHash(unsigned);
  const { timestamp, stamp } = await stampOf(deps, unsigned);
  const record: SealRecord = {
    number,
    hash,
    previous,
    sealedAt: sealed_at,
    daily: asker.actor.kind !== 'user',
    contracts: contracts.length,
    faults: faults.length,
    stamp,
  };
  await storeSealFile(db, subject.id, record, withSignature({ ...head, hash, ...unsigned, timestamp }, key));
  const outcome = await seals.execute(subject.id, { ...asker, decide: (chain) => recordSeal(chain, record) });
  const latest = outcome.ok && outcome.state.seals.at(-1);
  if (latest) await dropOldSealFiles(db, subject.id, latest);
  return outcome;
}
