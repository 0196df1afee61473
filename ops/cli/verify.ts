import { Command, InvalidArgumentError } from 'commander';
import { systemClock } from '#event-store/clock.ts';
import { isGzip } from '../backup/archive.ts';
import { SetupError } from '../setup-error.ts';
import { isOfficeExport } from '../verify/office/read-office.ts';
import { readExport } from '../verify/read-export.ts';
import { checkZippedFiles } from '../verify/read-zip.ts';
import { verifyAndRecord } from '../verify/record-verify.ts';
import { exportFaults, logFaultsAgainst } from '../verify/verify-export.ts';
import { counted, print, say } from './console.ts';
import { progressBar } from './progress-bar.ts';
import { verifyBackup } from './verify-backup.ts';
import { checkOffice } from './verify-office.ts';
import { checkSeal } from './verify-seal.ts';
import { failed, onLiveLog, printAssurances, printPlain, type VerifyOptions } from './verifying.ts';

function parseFingerprint(text: string): string {
  const fingerprint = text.replace(/[\s:]/g, '').toLowerCase();
  if (!/^[0-9a-f]{64}$/.test(fingerprint)) throw new InvalidArgumentError('A fingerprint has 64 hex digits.');
  return fingerprint;
}

async function checkLog(): Promise<void> {
  const { events, streams, documents, comparedEnds, faults, isRecorded } = await onLiveLog((log, signal) =>
    verifyAndRecord(log, systemClock(), {
      onFault: printPlain,
      signal,
      ...(process.stderr.isTTY && { onProgress: progressBar('Verifying') }),
    }),
  );
  if (!isRecorded) say('Health will not show this result: it cannot be written to this database.');
  if (faults > 0) throw failed(faults);
  print(`Verified ${counted(events, 'event')} in ${counted(streams, 'stream')}: every chain is intact.`);
  if (documents > 0)
    print(`Verified ${counted(documents, 'document')}: each has the SHA-256 that the log gives.`);
  print(
    comparedEnds
      ? 'This cannot see a history that was cut short, dropped or given fresh hashes if the views were then made to agree.'
      : 'There were no views to compare with, so this cannot see a history that was cut short, dropped or given fresh hashes.',
  );
  print('An earlier seal can: closing-countdown verify --seal FILE');
  print('An earlier export can: closing-countdown verify FILE --against-log');
}

async function checkFile(path: string, options: VerifyOptions): Promise<void> {
  const { fingerprint, againstLog } = options;
  const file = await readExport(path);
  if (file.isSigned) {
    printPlain(`History of ${file.address} (contract ${file.contract_id})`);
    printPlain(`Exported by ${file.exported_by} at ${file.exported_at}`);
    printPlain(`Last hash: ${file.streams[0]?.events.at(-1)?.hash}`);
    print(`Signer's fingerprint: ${file.signer.fingerprint}`);
  }
  const faults = exportFaults(file, fingerprint);
  // Only a file that itself verifies is evidence against the log.
  if (againstLog && faults.length === 0)
    faults.push(...(await onLiveLog(({ store }) => logFaultsAgainst(file, store))));
  const zip =
    file.zipped && file.isSigned && checkZippedFiles(file.streams[0]?.events ?? [], file.files, file.zipped);
  if (zip) faults.push(...zip.faults);
  for (const fault of faults) printPlain(fault);
  if (faults.length > 0) throw failed(faults.length);

  const events = file.streams.reduce((sum, stream) => sum + stream.events.length, 0);
  print(`Verified ${counted(events, 'event')}: the signature matches, and every chain is intact.`);
  const withheld = file.streams[1].events.filter((event) => 'dataHash' in event).length;
  if (withheld > 0)
    print(`The file withholds the data of ${counted(withheld, 'event')}, and gives only its hash.`);
  if (zip) {
    print(`Verified ${counted(zip.documents, 'document')}: each has the SHA-256 that the history gives.`);
    print(
      file.files
        ? 'Every file in the zip has the SHA-256 that was signed, and none was added or removed.'
        : 'This export is from release 0.1.0. The PDF and the CSV of the history are not signed, and were not checked.',
    );
  } else if (file.files?.length)
    print(
      `It lists ${counted(file.files.length, 'file')} that came with it. To check those too, verify the zip.`,
    );
  printAssurances(options);
}

export const verifyCommand = new Command('verify')
  .description(
    "check the log's hash chains and the documents; or, needing no database, an export or a backup",
  )
  .argument('[file]', "a contract's signed JSON or zip, an office's zip, or a backup")
  .option(
    '--fingerprint <hex>',
    'fail unless the key with this fingerprint signed the export',
    parseFingerprint,
  )
  .option('--against-log', 'also check that the live log still holds every event of the export')
  .option('--seal <file>', "hold the live log, or an office's zip, against a seal")
  .action(async (path: string | undefined, options: VerifyOptions) => {
    if (options.seal !== undefined) return checkSeal(options.seal, path, options);
    if (path !== undefined && (await isGzip(path).catch(() => false))) return verifyBackup(path, options);
    if (path !== undefined) return ((await isOfficeExport(path)) ? checkOffice : checkFile)(path, options);
    if (options.fingerprint || options.againstLog)
      throw new SetupError('--fingerprint and --against-log are for an export: give its file too.');
    return checkLog();
  });
