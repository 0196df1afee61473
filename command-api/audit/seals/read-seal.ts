import { type Finding, SEAL_FORMAT, SEAL_FORMAT_VERSION } from '#domain/audit/seals/seal.ts';
import { sealedBytes, sealHash } from '#workers/audit/seals/seal-hash.ts';
import type { Stamp } from '#workers/audit/seals/timestamp.ts';
import { HOUR_MS } from '#workers/limits/limits.ts';
import { type FileError, readSigned } from '../../history/exports/read-signed.ts';
import { type SealFile, sealFile } from './schemas.ts';

/** The whole file is kept, since its hash covers fields that a later release may add. */
const KIND = { format: SEAL_FORMAT, version: SEAL_FORMAT_VERSION, schema: sealFile.loose() };

export interface ReadSeal {
  seal: SealFile;
  stamp: Stamp | null;
  /** What the file shows by itself, before it is held against anything. */
  findings: Finding[];
}

async function checkStamp(seal: SealFile): Promise<Omit<ReadSeal, 'seal'>> {
  if (seal.timestamp === null) return { stamp: null, findings: [] };
  const { readStamp } = await import('#workers/audit/seals/timestamp.ts');
  const stamp = await readStamp(seal.timestamp, sealedBytes(seal));
  const wrong = (problem: string): Finding[] => [{ kind: 'timestamp', contract: null, problem }];
  if (!stamp) return { stamp: null, findings: wrong('The stamp is not valid for this seal.') };
  const isLate = Date.parse(stamp.at) - Date.parse(seal.sealed_at) > HOUR_MS;
  const late = `The seal is dated ${seal.sealed_at}, but was stamped only at ${stamp.at}.`;
  return { stamp, findings: isLate ? wrong(late) : [] };
}

/** Reads a seal as someone saved it. Throws unless it is as its signer signed it. Anyone can be that signer. */
export async function readSeal(name: string, bytes: Buffer, Unusable: FileError): Promise<ReadSeal> {
  const signed = readSigned(name, bytes, KIND, Unusable);
  if (!signed)
    throw new Unusable(
      `${name} is not a seal, or is cut short. A seal is attached to its e-mail, with a name like seal-12-2027-03-05.json.`,
    );
  const { isSigned, ...seal } = signed;
  if (!isSigned || sealHash(seal) !== seal.hash)
    throw new Unusable(
      `${name} was changed after it was signed, so it proves nothing. Save it again from its e-mail.`,
    );
  const { stamp, findings } = await checkStamp(seal);
  const recorded = seal.faults.map(({ found_in, problem, ...fault }) => ({
    ...fault,
    problem: `${problem} Found by seal ${found_in}.`,
  }));
  return { seal, stamp, findings: [...findings, ...recorded] };
}

/** `holder` is `This server` or `The export`. */
export function otherKey({ signer }: SealFile, holder: string, fingerprint: string | undefined): Finding[] {
  if (signer.fingerprint === fingerprint) return [];
  const problem = `${holder} does not have the key that signed this seal. If the seal came from your own inbox, the key has been replaced.`;
  return [{ kind: 'key', contract: null, problem }];
}
