import { type SpawnSyncOptions, spawnSync } from 'node:child_process';

/**
 * Whether a child was killed by a signal meant for us, such as Ctrl-C, and should be started again. Even a
 * detached child is briefly in our session when it starts.
 */
export function isStray(signal: NodeJS.Signals | null): boolean {
  return signal === 'SIGINT' || signal === 'SIGTERM' || signal === 'SIGHUP';
}

/** What a short program prints, or undefined if it fails. */
export function outputOf(program: string, args: string[], options: SpawnSyncOptions): string | undefined {
  const { status, signal, stdout, error } = spawnSync(program, args, options);
  if (!error && isStray(signal)) return outputOf(program, args, options);
  return status === 0 ? String(stdout) : undefined;
}
