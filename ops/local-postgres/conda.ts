import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withLock } from '../processes/lock.js';

// Another account may have to run these public programs, whatever our own umask is.
const READABLE = ['-c', 'umask 022 && exec "$@"', 'sh'];

/**
 * The bin folder of conda-forge's PostgreSQL in `cache`, if micromamba is in one of `folders`. Installed on
 * first use. A conda environment cannot be moved, so a marker file shows that the install completed.
 */
export async function condaFolder(
  { folders, cache, major }: { folders: readonly string[]; cache: string; major: number },
  say: (line: string) => void,
): Promise<string | undefined> {
  const prefix = join(cache, `conda-postgresql-${major}`);
  const whole = join(prefix, 'whole');
  const micromamba = folders.map((folder) => join(folder, 'micromamba')).find(existsSync);
  if (!micromamba) return undefined;
  if (!existsSync(whole)) {
    if (mkdirSync(cache, { recursive: true })) chmodSync(cache, 0o755);
    await withLock(`${prefix}.lock`, async () => {
      if (existsSync(whole)) return;
      say(`Installing conda-forge's PostgreSQL ${major} into ${prefix}`);
      rmSync(prefix, { recursive: true, force: true });
      const create = ['create', '-y', '-p', prefix, '--override-channels', '-c', 'conda-forge'];
      const child = spawn('/bin/sh', [...READABLE, micromamba, ...create, `postgresql=${major}`], {
        stdio: 'ignore',
      });
      const [exitCode] = await once(child, 'exit');
      if (exitCode === 0) writeFileSync(whole, '');
      else say('micromamba could not install it.');
    });
  }
  return existsSync(whole) ? join(prefix, 'bin') : undefined;
}
