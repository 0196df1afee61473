// What every kind of `verify` shares.
import { loadEnvironment } from '../settings/environment.ts';
import { readSettings } from '../settings/settings.ts';
import { SetupError } from '../setup-error.ts';
import { type Log, withLog } from '../verify/open-log.ts';
import { counted, print, say } from './console.ts';
import { listenForStop } from './stop-signal.ts';

export interface VerifyOptions {
  fingerprint?: string;
  againstLog?: true;
  seal?: string;
}

/** Tampered data could contain terminal escape sequences. */
export const printPlain = (line: string): void => print(line.replace(/[\p{Cc}\p{Cf}]/gu, '?'));

export async function onLiveLog<Result>(
  work: (log: Log, stop: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const settings = readSettings(loadEnvironment());
  const stop = listenForStop();
  return withLog(settings, say, (log) => work(log, stop)).catch((error: unknown) => {
    throw stop.aborted ? new SetupError('Stopped before the check was done.') : error;
  });
}

export const failed = (faults: number): SetupError =>
  new SetupError(`Verification failed: ${counted(faults, 'fault')}.`);

/** The last words about a file that passed. */
export function printAssurances({ fingerprint, againstLog }: VerifyOptions): void {
  if (againstLog) print('The live log still holds each of them, unchanged.');
  print(
    fingerprint
      ? 'The signer is the one required.'
      : "Anyone can sign a file with a key of their own: compare this fingerprint with the office's, or give that as --fingerprint.",
  );
}
