import { checkBackup } from '../backup/check-backup.ts';
import { SetupError } from '../setup-error.ts';
import { MIGRATIONS } from '../wiring/schema.ts';
import { counted, print } from './console.ts';
import { failed, printPlain, type VerifyOptions } from './verifying.ts';

/** The check that `restore` begins with. */
export async function verifyBackup(path: string, { fingerprint, againstLog }: VerifyOptions): Promise<void> {
  if (fingerprint || againstLog)
    throw new SetupError('--fingerprint and --against-log are for an export, not a backup.');
  const { manifest, events, rows, documents, damaged } = await checkBackup(path, MIGRATIONS);
  printPlain(`Backup made at ${manifest.createdAt}`);
  if (damaged.length > 0) {
    for (const fault of damaged) printPlain(fault);
    print('It can still be restored: damaged streams stay as they are, and damaged documents are left out.');
    throw failed(damaged.length);
  }
  if (events === 0)
    throw new SetupError(`${path} holds no events. Was it made with other settings than the server's?`);
  print(
    `Verified ${counted(events, 'event')}, ${counted(rows, 'row')} and ${counted(documents, 'document')}: the checksums match, and every chain is intact.`,
  );
  print('A backup is not signed, so this finds damage, but not a careful forgery.');
}
