// The files that the product gave out or kept, each checked as its holder would check it.
import { readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { sql } from 'kysely';
import type { SealedEvent } from '#event-store/event-store.ts';
import { checkBackup } from '../../backup/check-backup.ts';
import { readBackup } from '../../backup/format.ts';
import { readExport } from '../../verify/read-export.ts';
import { checkZippedFiles } from '../../verify/read-zip.ts';
import { logFindings } from '../../verify/seal/against-log.ts';
import { readSealAt } from '../../verify/seal/read-seal-file.ts';
import { exportFaults, logFaultsAgainst } from '../../verify/verify-export.ts';
import { MIGRATIONS } from '../../wiring/schema.ts';
import { backupFolderIn, racingClock } from '../site/clockwork.ts';
import type { Site } from '../site/site.ts';
import { type Breach, breach } from './guarantees.ts';

type Log = Parameters<typeof logFindings>[1];

/** A check that throws has found a fault too. */
async function breachesOf(
  guarantee: Breach['guarantee'],
  name: string,
  faults: Promise<string[]>,
): Promise<Breach[]> {
  return (await faults.catch((error: unknown) => [String(error)])).map((fault) =>
    breach(guarantee, `${name}: ${fault}`),
  );
}

async function checkEach(
  guarantee: 'exports' | 'seals',
  files: readonly Buffer[],
  folder: string,
  faultsOf: (path: string, index: number) => Promise<string[]>,
): Promise<Breach[]> {
  const breaches: Breach[] = [];
  for (const [index, file] of files.entries()) {
    const path = join(folder, guarantee);
    await writeFile(path, file);
    breaches.push(...(await breachesOf(guarantee, `File ${index + 1}`, faultsOf(path, index))));
  }
  return breaches;
}

export function checkExports(
  files: readonly Buffer[],
  folder: string,
  { store }: Pick<Log, 'store'>,
): Promise<Breach[]> {
  return checkEach('exports', files, folder, async (path) => {
    const file = await readExport(path);
    const zip = file.zipped && checkZippedFiles(file.streams[0]?.events ?? [], file.files, file.zipped);
    return [...exportFaults(file), ...(await logFaultsAgainst(file, store)), ...(zip ? zip.faults : [])];
  });
}

/** Each seal checks the one before it, so only the last few are held against the whole log. */
const SEALS_COMPARED = 6;

export function checkSeals(
  files: readonly Buffer[],
  folder: string,
  log: Log,
  events: readonly SealedEvent[],
  stop: AbortSignal,
): Promise<Breach[]> {
  const recorded = JSON.stringify(
    events.filter(({ type }) => type === 'RecordsSealed').map(({ data }) => data),
  );
  return checkEach('seals', files, folder, async (path, index) => {
    const { seal } = await readSealAt(path);
    const findings = index < files.length - SEALS_COMPARED ? [] : await logFindings(seal, log, stop);
    const faults = [...seal.faults, ...findings].map(({ problem }) => problem);
    return recorded.includes(seal.hash) ? faults : [...faults, 'it is not in the log'];
  });
}

/** Oldest first. */
async function dailyFiles({ env }: Site): Promise<string[]> {
  const folder = backupFolderIn(env.DATA_DIR ?? '');
  const names = await readdir(folder).catch(() => []);
  return names
    .filter((name) => name.endsWith('.tar.gz'))
    .sort()
    .map((name) => join(folder, name));
}

/** Of the racing clock's days. A backup of a long run's log takes more than one. */
const RECENT_DAYS = 6;

export async function hasRecentBackup(site: Site): Promise<boolean> {
  const day = /(\d{4}-\d\d-\d\d)\.tar\.gz$/.exec((await dailyFiles(site)).at(-1) ?? '')?.[1] ?? '';
  return Date.parse(racingClock(site.began)()) - Date.parse(day) < RECENT_DAYS * 86_400_000;
}

async function restoreFaults(site: Site, path: string, log: readonly SealedEvent[]): Promise<string[]> {
  const hashes: string[] = [];
  for await (const part of readBackup(path))
    if (part.kind === 'events') hashes.push(...part.events.map(({ hash }) => hash));
  if (hashes.length === 0 || hashes.some((hash, index) => hash !== log[index]?.hash))
    return ['it is not the start of the log'];
  await sql`create database restored`.execute(site.database.db);
  const url = new URL(site.env.DATABASE_URL ?? '');
  url.pathname = '/restored';
  const env = { DATABASE_URL: url.href, DATA_DIR: join(site.folder, 'restored') };
  const restored = await site.commandWith(env, 'restore', path);
  if (!restored.ok) return [restored.printed];
  const { ok, printed } = await site.commandWith(env, 'verify');
  const events = /Verified ([\d,]+) event/.exec(printed)?.[1]?.replaceAll(',', '');
  return ok && Number(events) === hashes.length ? [] : [`restored from ${hashes.length} events: ${printed}`];
}

/** Every kept backup must be whole, and the last is restored into new stores. */
export async function checkBackups(site: Site, log: readonly SealedEvent[]): Promise<Breach[]> {
  const paths = await dailyFiles(site);
  const last = paths.at(-1);
  if (!last) return [breach('backups', 'None was made')];
  const checks = paths.map((path) =>
    breachesOf(
      'backups',
      path,
      checkBackup(path, MIGRATIONS).then(({ damaged }) => damaged),
    ),
  );
  return (await Promise.all([...checks, breachesOf('backups', last, restoreFaults(site, last, log))])).flat();
}
