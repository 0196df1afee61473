// A damaged backup never overwrites a less damaged one, which may hold the last intact copy of something.
import { stat } from 'node:fs/promises';
import { SetupError } from '../setup-error.ts';
import { MIGRATIONS } from '../wiring/schema.ts';
import { inspectBackup } from './check-backup.ts';
import { LostRun } from './runs.ts';

/** What is damaged in a backup, or undefined for a file that this release cannot restore. */
export function damageIn(path: string): Promise<string[] | undefined> {
  return inspectBackup(path, MIGRATIONS).then(
    ({ damaged }) => damaged,
    (error: unknown) => (error instanceof SetupError ? undefined : Promise.reject(error)),
  );
}

/** Whether a daily backup cannot be restored for want of a shared run of its log. */
export function hasLostRun(path: string): Promise<boolean> {
  return inspectBackup(path, MIGRATIONS).then(
    () => false,
    (error: unknown) => (error instanceof SetupError ? error instanceof LostRun : Promise.reject(error)),
  );
}

export function hasNewDamage(later: readonly string[], earlier: readonly string[]): boolean {
  const known = new Set(earlier);
  return later.some((line) => !known.has(line));
}

/** The first of `office.tar.gz`, `office.damaged.tar.gz`, `office.damaged-2.tar.gz`… safe to write. */
export async function nameForDamaged(path: string, damaged: readonly string[]): Promise<string> {
  for (let tries = 0; ; tries++) {
    const mark = tries > 1 ? `.damaged-${tries}` : '.damaged';
    const name = tries === 0 ? path : path.replace(/(?:\.tar\.gz|\.tgz)?$/, `${mark}$&`);
    const found = await stat(name).catch(() => undefined);
    if (!found?.size) return name;
    const earlier = await damageIn(name);
    if (earlier && !hasNewDamage(damaged, earlier)) return name;
  }
}
