import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { Readable } from 'node:stream';
import { create as contentDisposition } from 'content-disposition';
import type { FastifyReply } from 'fastify';
import type { Contract } from '#domain/contracts/contract.ts';
import type { Relation } from '#domain/contracts/rights.ts';
import { findVersion } from '#domain/documents/record.ts';
import { ContentDamaged } from '#workers/documents/faults.ts';
import type { DocumentStore } from '#workers/documents/store.ts';
import { unlessRefused } from '#workers/errors.ts';

/** Withholds the last chunk until the hash matches, so that altered content never downloads completely. */
async function* verified(body: AsyncIterable<Buffer>, sha256: string): AsyncGenerator<Buffer> {
  const hash = createHash('sha256');
  let held: Buffer | undefined;
  for await (const chunk of body) {
    if (held) yield held;
    hash.update(chunk);
    held = chunk;
  }
  if (!held || hash.digest('hex') !== sha256) throw new ContentDamaged('has been altered');
  yield held;
}

interface DocumentRequest {
  contract: Contract;
  relation: Relation;
  documentId: string;
  /** Defaults to the current version. */
  version?: number | undefined;
}

/** Streams a document as an attachment. Answers "not found" if `relation` may not see it. */
export async function sendDocument(
  reply: FastifyReply,
  store: DocumentStore,
  { contract, relation, documentId, version }: DocumentRequest,
): Promise<FastifyReply> {
  const { name, mediaType, size, sha256 } = unlessRefused(
    findVersion(contract, relation, documentId, version),
  ).version;
  const stored = await store.open({ contractId: contract.id, sha256 });
  if (!stored) throw new ContentDamaged('is missing or cannot be read');
  if (stored.size !== size) {
    stored.body.destroy();
    throw new ContentDamaged('has been altered');
  }
  const content = Readable.from(verified(stored.body, sha256), { objectMode: false });
  content.once('close', () => stored.body.destroy());
  // Wait for the first chunk before setting headers, so that an early failure still gets an error response.
  await once(content, 'readable');
  return reply
    .headers({
      'content-type': mediaType,
      'content-length': size,
      'content-disposition': contentDisposition(name),
      'content-security-policy': "default-src 'none'; sandbox",
      'x-content-type-options': 'nosniff',
      'cache-control': 'no-store',
    })
    .send(content);
}
