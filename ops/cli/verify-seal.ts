import type { ReadSeal } from '#command-api/audit/seals/read-seal.ts';
import type { SealFile } from '#command-api/audit/seals/schemas.ts';
import type { Finding } from '#domain/audit/seals/seal.ts';
import { contractTitle, describeFinding } from '#domain/audit/seals/wording.ts';
import { SetupError } from '../setup-error.ts';
import { isOfficeExport, withOfficeExport } from '../verify/office/read-office.ts';
import { verifyOffice } from '../verify/office/verify-office.ts';
import { logFindings } from '../verify/seal/against-log.ts';
import { officeFindings } from '../verify/seal/against-office.ts';
import { readSealAt } from '../verify/seal/read-seal-file.ts';
import { counted, print } from './console.ts';
import { failed, onLiveLog, printPlain, type VerifyOptions } from './verifying.ts';

interface Checked {
  findings: Finding[];
  /** Faults that have been printed already. */
  printed: number;
  contracts: number;
}

function printHeading({ seal, stamp }: ReadSeal): void {
  printPlain(`Seal ${seal.number} of ${seal.subject.name}, as of ${seal.sealed_at}`);
  print(`Hash: ${seal.hash}`);
  print(`Signer's fingerprint: ${seal.signer.fingerprint}`);
  if (stamp)
    printPlain(
      `Stamped at ${stamp.at} by ${stamp.authority}. Check its certificate with openssl ts -verify.`,
    );
  else if (seal.timestamp === null) print('It has no timestamp.');
}

async function againstLog(seal: SealFile): Promise<Checked> {
  const findings = await onLiveLog((log, signal) => logFindings(seal, log, signal));
  return { findings, printed: 0, contracts: seal.contracts.length };
}

async function againstOffice(seal: SealFile, path: string): Promise<Checked> {
  if (!(await isOfficeExport(path)))
    throw new SetupError(`${path} is not an office's zip. Give that, or no file to check the live log.`);
  return withOfficeExport(path, undefined, async (office) => {
    const { findings, released, outsidePeriod } = await officeFindings(seal, office);
    const { faults } = await verifyOffice(office, printPlain);
    for (const contract of released)
      printPlain(`Not checked: ${contractTitle(contract)}. The server says that the office released it.`);
    if (outsidePeriod.length > 0)
      print(`Not checked: ${counted(outsidePeriod.length, 'contract')} outside the zip's period.`);
    return {
      findings,
      printed: faults,
      contracts: seal.contracts.length - released.length - outsidePeriod.length,
    };
  });
}

export async function checkSeal(
  path: string,
  zip: string | undefined,
  options: VerifyOptions,
): Promise<void> {
  if (zip !== undefined && options.againstLog)
    throw new SetupError('A seal is held against either a zip or the live log. Check each by itself.');
  const read = await readSealAt(path);
  const { seal } = read;
  printHeading(read);
  if (options.fingerprint && options.fingerprint !== seal.signer.fingerprint)
    throw new SetupError(`The seal was signed by another key than the required ${options.fingerprint}.`);

  const checked = await (zip === undefined ? againstLog(seal) : againstOffice(seal, zip));
  const findings = [...checked.findings, ...read.findings];
  for (const finding of findings) printPlain(describeFinding(finding));
  if (findings.length + checked.printed > 0) throw failed(findings.length + checked.printed);
  print(
    `Verified ${counted(checked.contracts, 'contract')}: the ${zip === undefined ? 'log' : 'zip'} holds all that was sealed, and nothing was added with an earlier time.`,
  );
  print('This says nothing of events that are dated after the seal.');
}
