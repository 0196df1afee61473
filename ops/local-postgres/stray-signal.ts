import { type SpawnSyncOptions, spawnSync } from 'node:child_process';

/**
 * Whether a program was ended by a Ctrl-C or the like that was meant for us, and so should be started again.
 * Even one that gets a session of its own is in ours for its first instant.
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
