import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { temporaryFolder } from '../../../testing/temporary-folder.ts';
import { withOfficeExport } from '../read-office.ts';
import { verifyOffice } from '../verify-office.ts';

/** Asks for an office's zip as a signed-in user, and gives the reply with the file's bytes. */
export async function downloadOffice(server, user, period = {}) {
  const reply = await fetch(`${server.url}/api/brokerage/export?${new URLSearchParams(period)}`, {
    headers: { authorization: user.tokens.IdToken },
  });
  return { status: reply.status, headers: reply.headers, file: Buffer.from(await reply.arrayBuffer()) };
}

/** Saves a zip, or zips entries by name without those that are undefined, and gives its path. */
export function savedZip(zip) {
  const path = join(temporaryFolder(), 'office.zip');
  const present = () => Object.fromEntries(Object.entries(zip).filter(([, content]) => content));
  writeFileSync(path, Buffer.isBuffer(zip) ? zip : zipSync(present()));
  return path;
}

/** The lines that `verify` would print as faults. */
export async function faultsAt(path, { fingerprint = undefined, store = undefined } = {}) {
  const lines = [];
  await withOfficeExport(path, fingerprint, (office) =>
    verifyOffice(office, (line) => lines.push(line), { store }),
  );
  return lines;
}
