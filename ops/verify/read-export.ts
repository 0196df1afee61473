import { readFile, stat } from 'node:fs/promises';
import { z } from 'zod';
import { readSigned } from '#command-api/history/exports/read-signed.ts';
import { signerReply } from '#command-api/history/exports/schemas.ts';
import { FORMAT, FORMAT_VERSION } from '#command-api/history/exports/signed-json.ts';
import { activityAggregate } from '#domain/contracts/activity/activity.ts';
import { contractAggregate } from '#domain/contracts/evolve.ts';
import type { ChainedEvent, SealedEvent } from '#event-store/event-store.ts';
import { sealedEvent, withheldEvent } from '#event-store/sealed-event.ts';
import { streamName } from '#event-store/streams.ts';
import { SetupError } from '../setup-error.ts';
import { isZip, MAX_BYTES } from './open-zip.ts';
import { readZipExport, type ZipExport } from './read-zip.ts';

const exportSchema = z.object({
  contract_id: z.string(),
  address: z.string(),
  exported_at: z.string(),
  exported_by: z.string(),
  signer: signerReply,
  faults: z.array(z.string()),
  /** Absent from what 0.1.0 signed. */
  files: z.array(z.object({ name: z.string(), sha256: z.string() })).optional(),
  events: z.array(sealedEvent).min(1),
  activity: z.array(z.union([sealedEvent, withheldEvent])),
  signature: z.string(),
});

export interface ExportFile extends Omit<z.output<typeof exportSchema>, 'events' | 'activity'> {
  /** Whether the signature is valid for `signer`'s key. */
  isSigned: boolean;
  /** The contract's, then its activity's, where an event's data can be withheld. */
  streams: [{ name: string; events: SealedEvent[] }, { name: string; events: ChainedEvent[] }];
  /** What a zip held beside the history. */
  zipped: ZipExport['files'] | undefined;
}

function notAnExport(path: string): SetupError {
  return new SetupError(
    `${path} is not a signed Closing Countdown history or a backup, or is cut short. Give the JSON export, the zip or the .tar.gz. A seal goes after --seal.`,
  );
}

async function readBytes(path: string): Promise<{ bytes: Buffer; zipped?: ZipExport['files'] }> {
  const found = await stat(path).catch(() => undefined);
  if (!found) throw new SetupError(`There is no file ${path}.`);
  if (found.isDirectory()) throw new SetupError(`${path} is a folder. Give one file.`);
  if (!found.isFile()) throw notAnExport(path);
  function unreadable(error: Error): never {
    throw new SetupError(`${path} cannot be read (${error.message}).`);
  }
  if (await isZip(path).catch(unreadable)) {
    const { history, files } = await readZipExport(path);
    if (!history && files.some(({ name }) => name === 'contracts.json'))
      throw new SetupError(
        `${path} is an account's download, in which each contract is signed apart. Unzip it, and verify a contracts/…/history.json; or zip what is in that folder and verify that, to check its documents too.`,
      );
    if (!history) throw notAnExport(path);
    return { bytes: history, zipped: files };
  }
  if (found.size > MAX_BYTES) throw new SetupError(`${path} is over 200 MB, the most that a history can be.`);
  return { bytes: await readFile(path).catch(unreadable) };
}

/** Parses a signed history and checks its signature. `name` is for error messages. */
export function parseHistory(name: string, bytes: Buffer): Omit<ExportFile, 'zipped'> {
  const signed = readSigned(
    name,
    bytes,
    { format: FORMAT, version: FORMAT_VERSION, schema: exportSchema },
    SetupError,
  );
  if (!signed) throw notAnExport(name);
  const { events, activity, ...file } = signed;
  return {
    ...file,
    streams: [
      { name: streamName(contractAggregate, file.contract_id), events },
      { name: streamName(activityAggregate, file.contract_id), events: activity },
    ],
  };
}

/** Reads a signed export and checks its signature. It needs no database. */
export async function readExport(path: string): Promise<ExportFile> {
  const { bytes, zipped } = await readBytes(path);
  return { ...parseHistory(path, bytes), zipped };
}
