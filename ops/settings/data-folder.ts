import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Environment } from './environment.ts';

/** The platform's folder for application data. Root's is the system's, as for any other service. */
export function defaultDataDir(env: Environment): string {
  const name = 'closing-countdown';
  if (process.platform === 'win32') return join(env.LOCALAPPDATA ?? join(homedir(), 'AppData/Local'), name);
  if (process.platform === 'darwin') return join(homedir(), 'Library/Application Support', name);
  if (process.getuid?.() === 0) return join('/var/lib', name);
  return join(env.XDG_DATA_HOME ?? join(homedir(), '.local/share'), name);
}
