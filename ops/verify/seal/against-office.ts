import { STREAM_FILES } from '#command-api/audit/export/office-index.ts';
import { otherKey } from '#command-api/audit/seals/read-seal.ts';
import type { SealFile } from '#command-api/audit/seals/schemas.ts';
import type { Finding, NamedContract, SealedContract } from '#domain/audit/seals/seal.ts';
import { dateOfSealMadeAt } from '#domain/audit/seals/seal.ts';
import { parseStream } from '#event-store/streams.ts';
import {
  checkSealedContract,
  checkStream,
  checkUnsealedContract,
  type Read,
} from '#workers/audit/seals/check-seal.ts';
import { about } from '#workers/audit/seals/compare.ts';
import { ownStreamsOf } from '#workers/audit/seals/subject.ts';
import { SetupError } from '../../setup-error.ts';
import type { OfficeExport, OfficePart } from '../office/read-office.ts';

/** The categories of the office's own streams that a zip holds. It has neither templates nor the record of seals. */
const EXPORTED = Object.keys(STREAM_FILES);

export interface OfficeComparison {
  findings: Finding[];
  /** Sealed contracts that the zip leaves out. Only the server's word says why. */
  released: NamedContract[];
  outsidePeriod: NamedContract[];
}

async function partFindings(
  seal: SealFile,
  { contract, streams }: OfficePart,
  sealed: Map<string, SealedContract>,
): Promise<Finding[]> {
  const read: Read = async (stream) => streams.find(({ name }) => name === stream)?.events ?? [];
  if (contract) {
    const entry = sealed.get(contract.contract_id);
    return entry ? checkSealedContract(seal, entry, read) : checkUnsealedContract(seal, contract, read);
  }
  const findings: Finding[] = [];
  for (const stream of ownStreamsOf(seal.subject).filter(({ name }) =>
    EXPORTED.includes(parseStream(name).category),
  ))
    findings.push(...about(null, await checkStream(seal, stream, seal.streams[stream.name], read)));
  return findings;
}

/** Holds an office's zip against an earlier seal. It needs no server, and so trusts neither its code nor its key. */
export async function officeFindings(seal: SealFile, office: OfficeExport): Promise<OfficeComparison> {
  const { index } = office;
  if (index.brokerage_id !== seal.subject.id)
    throw new SetupError('The seal and the zip are not of the same brokerage.');
  if (dateOfSealMadeAt(index.exported_at) < seal.sealed_at)
    throw new SetupError('The zip is older than the seal. Export the office again, or give an earlier seal.');

  const sealed = new Map(seal.contracts.map((contract) => [contract.contract_id, contract]));
  const findings = otherKey(seal, 'The export', index.signer.fingerprint);
  for await (const part of office.parts()) findings.push(...(await partFindings(seal, part, sealed)));

  const statuses = new Map(index.contracts.map(({ contract_id, status }) => [contract_id, status]));
  const withStatus = (status: string | undefined): NamedContract[] =>
    seal.contracts.filter(({ contract_id }) => statuses.get(contract_id) === status);
  for (const contract of withStatus(undefined))
    findings.push(...about(contract, [{ kind: 'removed', problem: 'The zip does not list it.' }]));
  for (const contract of withStatus('damaged'))
    findings.push(...about(contract, [{ kind: 'damaged', problem: 'The server could not export it.' }]));
  return { findings, released: withStatus('released'), outsidePeriod: withStatus('outside-period') };
}
