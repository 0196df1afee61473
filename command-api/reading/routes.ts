import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { refuseAmending } from '#domain/contracts/amend/amend-contract.ts';
import type { Contract } from '#domain/contracts/contract.ts';
import { contractId } from '#domain/contracts/input.ts';
import { valuesRead } from '#domain/contracts/read-values/read-value.ts';
import type { Progress } from '#domain/reading/reading.ts';
import { clearAbandoned, receive } from '#workers/documents/incoming.ts';
import type { Received } from '#workers/documents/store.ts';
import { PublicError, RequestRefused } from '#workers/errors.ts';
import { READING_LIMITS as LIMITS } from '#workers/reading/limits.ts';
import { createReader, type ReadRequest } from '#workers/reading/reader.ts';
import { openContract } from '../contracts/access.ts';
import { signReceipt } from '../contracts/receipt.ts';
import type { Dependencies } from '../dependencies.ts';
import { acceptFiles, bodyOf } from '../documents/upload-body.ts';
import type { Api, Caller } from '../http/api.ts';
import { streamProgress } from './progress-stream.ts';
import { amendmentReadingReply, contractReadingReply } from './schemas.ts';

const tags = ['Reading'];
const description = [
  `The body is a PDF, JPEG or PNG of at most 50 MB and ${LIMITS.pages} pages, of which ${LIMITS.scannedPages} may be scanned. Nothing is stored.`,
  'A file that cannot be read gives 400, with the cause.',
  `Past ${LIMITS.queuedForOne} files at once from one account it gives 429, and past ${LIMITS.queued} from all accounts 503.`,
  'With `Accept: text/event-stream`, a file that was queued gives `progress` events, and then one `reading` or `error` event.',
  'Progress is `{stage, done, total}` in pages, and its stage is `waiting`, `reading` or `recognizing`.',
].join(' ');

export function readingRoutes(api: Api, deps: Dependencies): void {
  const reader = createReader(LIMITS);
  const underWay = new Set<AbortController>();

  // A scan takes longer than a stopping server waits.
  api.addHook('preClose', async () => {
    for (const reading of underWay)
      reading.abort(new PublicError(503, 'The server is restarting. Please try again in a moment.'));
  });

  /** Keeps the body in a temporary file while `read` runs, and stops the reading if the client goes away. */
  async function answer(
    request: FastifyRequest,
    reply: FastifyReply,
    read: (request: ReadRequest, file: Received) => Promise<object>,
  ): Promise<void> {
    const reading = new AbortController();
    const abandon = (): void => reading.abort(new PublicError(400, 'The connection was closed.'));
    if (reply.raw.destroyed) abandon();
    reply.raw.once('close', abandon);

    async function receiveAndRead(onProgress: (progress: Progress) => void): Promise<object> {
      await clearAbandoned(deps.incoming);
      return receive(deps.incoming, bodyOf(request.raw), (file) =>
        read({ path: file.path, account: request.caller.email, signal: reading.signal, onProgress }, file),
      );
    }

    underWay.add(reading);
    try {
      if (request.headers.accept?.includes('text/event-stream')) await streamProgress(reply, receiveAndRead);
      else await reply.send(await receiveAndRead(() => {}));
    } finally {
      underWay.delete(reading);
    }
  }

  async function openToAmend(id: string, caller: Caller): Promise<Contract> {
    const { contract, team, brokerage } = await openContract(deps, id, caller, 'edit');
    const refused = refuseAmending(contract, { email: caller.email, team, brokerage });
    if (refused) throw new RequestRefused(refused);
    return contract;
  }

  api.register(async (scope: Api) => {
    acceptFiles(scope);

    scope.post(
      '/contract/read',
      {
        config: { key: 'read', streamsBody: true },
        schema: {
          tags,
          summary: 'Read the terms of a signed contract',
          description,
          response: { 200: contractReadingReply },
        },
      },
      (request, reply) =>
        answer(request, reply, async (upload, { sha256 }) => {
          const reading = await reader.readContract(upload);
          const read = { sha256, form: reading.form, values: valuesRead(reading.contract, reading.sources) };
          return {
            ...reading,
            receipt: await signReceipt(deps, { email: upload.account, amends: null }, read),
          };
        }),
    );

    scope.post(
      '/contract/amendment/read',
      {
        config: { key: 'read', streamsBody: true },
        schema: {
          tags,
          summary: 'Read what a signed amendment changes',
          description,
          querystring: z.object({ contract_id: contractId }),
          response: { 200: amendmentReadingReply },
        },
      },
      async (request, reply) => {
        const open = (): Promise<Contract> => openToAmend(request.query.contract_id, request.caller);
        const contract = await open();
        return answer(request, reply, async (upload, { sha256 }) => {
          // Reading takes time, and even a refusal may tell of the contract, so the rights are checked again.
          const reading = await reader.readAmendment(upload, contract).finally(open);
          const read = { sha256, form: reading.form, values: valuesRead(reading.amendment, reading.sources) };
          const holder = { email: upload.account, amends: request.query.contract_id };
          const same = contract.amendments.findLast((amendment) => amendment.sha256 === sha256);
          return {
            ...reading,
            ...(same && { already_recorded: same.signedOn }),
            receipt: await signReceipt(deps, holder, read),
          };
        });
      },
    );
  });
}
