import type { FastifyRequest } from 'fastify';
import { EMPTY_FILE } from '#domain/contracts/document.ts';
import type { DocumentEvent } from '#domain/contracts/document-events.ts';
import { contractAggregate } from '#domain/contracts/evolve.ts';
import { CONTRACT_DELETED } from '#domain/contracts/rights.ts';
import { refuse } from '#domain/decision.ts';
import { addDocument } from '#domain/documents/commands.ts';
import { type UploadInput, uploadInput } from '#domain/documents/input.ts';
import { eventsOf, streamName } from '#event-store/streams.ts';
import { clearAbandoned, receive } from '#workers/documents/incoming.ts';
import type { Received } from '#workers/documents/store.ts';
import { RequestRefused } from '#workers/errors.ts';
import { openContract } from '../contracts/access.ts';
import { changeContract } from '../contracts/change-contract.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { mediaTypeOf } from './media-type.ts';
import { type Uploaded, uploadedReply } from './schemas.ts';
import { acceptFiles, bodyOf } from './upload-body.ts';

export function uploadRoute(api: Api, deps: Dependencies): void {
  const { leases, incoming } = deps;
  /** Read from the log, since a retry must return the id of the document that the first request created. */
  async function documentAddedAt(id: string, version: number): Promise<string> {
    const events = await deps.store.readStream(streamName(contractAggregate, id), version - 1);
    const documentId = eventsOf<DocumentEvent>(events)[0]?.data.documentId;
    if (!documentId) throw new Error(`Version ${version} of the contract added no document.`);
    return documentId;
  }

  async function keep(request: FastifyRequest, input: UploadInput, file: Received): Promise<Uploaded> {
    const { contract_id: id } = input;
    const { size, sha256 } = file;
    if (size === 0) throw new RequestRefused(refuse('invalid', EMPTY_FILE));
    const content = { size, sha256, mediaType: await mediaTypeOf(file.path, input.name) };
    // An Idempotency-Key is bound to the request's body, so use the file's hash as the body.
    request.body = sha256;
    const saved = await leases.withLease({ contractId: id, sha256 }, async (confirm) => {
      await deps.documents.put(id, file);
      return changeContract(deps, request, id, (contract, context) => {
        confirm();
        return addDocument(contract, input, content, context);
      });
    });
    return { ...saved, document_id: input.document_id ?? (await documentAddedAt(id, saved.version)), sha256 };
  }

  api.register(async (scope: Api) => {
    acceptFiles(scope);

    scope.post(
      '/contract/document',
      {
        config: { key: 'write', streamsBody: true },
        schema: {
          tags: ['Documents'],
          summary: 'Upload a document, or a new version of one',
          description:
            'The body is the file itself, as `application/octet-stream`, of at most 50 MB (52,428,800 bytes). An upload that is silent for two minutes is closed.',
          querystring: uploadInput,
          response: { 201: uploadedReply },
        },
      },
      async (request, reply) => {
        // Check rights before reading the body. The command checks again, since an upload takes time.
        const { contract } = await openContract(deps, request.query.contract_id, request.caller, 'edit');
        if (contract.archive) throw new RequestRefused(CONTRACT_DELETED);
        // An API-only server has its own incoming folder, which no worker sweeps.
        await clearAbandoned(incoming);
        const uploaded = await receive(incoming, bodyOf(request.raw), (file) =>
          keep(request, request.query, file),
        );
        return reply.code(201).send(uploaded);
      },
    );
  });
}
