import {
  createHash,
  createPrivateKey,
  createPublicKey,
  generateKeyPairSync,
  type KeyObject,
} from 'node:crypto';
import { sql } from 'kysely';
import type { Migration } from '#event-store/postgres/migration.ts';
import type { Database } from '#projections/database.ts';

export const exportMigrations: Migration[] = [
  {
    name: 'exports-001-key',
    sql: `
      create table export_key (
        only_row boolean primary key default true check (only_row),
        private_key text not null
      );
    `,
  },
];

interface Signer {
  algorithm: 'Ed25519';
  public_key: string;
  fingerprint: string;
}

export interface ExportKey {
  signer: Signer;
  privateKey: KeyObject;
}

export function toSigner(publicKey: KeyObject): Signer {
  const der = publicKey.export({ type: 'spki', format: 'der' });
  return {
    algorithm: 'Ed25519',
    public_key: der.toString('base64'),
    fingerprint: createHash('sha256').update(der).digest('hex'),
  };
}

export async function findExportKey(db: Database): Promise<ExportKey | undefined> {
  const { rows } = await sql<{ private_key: string }>`select private_key from export_key`.execute(db);
  const pem = rows[0]?.private_key;
  if (!pem) return undefined;
  const privateKey = createPrivateKey(pem);
  return { signer: toSigner(createPublicKey(privateKey)), privateKey };
}

/** Loads the key, creating it on first use. If processes race to create it, the first insert wins. */
export async function loadExportKey(db: Database): Promise<ExportKey> {
  const key = await findExportKey(db);
  if (key) return key;
  const made = generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' });
  await sql`insert into export_key (private_key) values (${made}) on conflict do nothing`.execute(db);
  return loadExportKey(db);
}
