import { z } from 'zod';
import { audienceChoices } from '#domain/contracts/audience.ts';
import { contractId } from '#domain/contracts/input.ts';
import { deny } from '#domain/contracts/rights.ts';
import { relationFor, viewAs } from '#domain/contracts/view-as.ts';
import { refileDocument, withdrawDocument } from '#domain/documents/commands.ts';
import { downloadInput, refileInput, withdrawInput } from '#domain/documents/input.ts';
import { missingDocuments } from '#domain/documents/missing.ts';
import { documentsAsTheyStood, documentsSeenBy, NO_SUCH_DOCUMENT } from '#domain/documents/record.ts';
import { brokerageOf } from '#event-store/repositories.ts';
import { RequestRefused } from '#workers/errors.ts';
import { openContract, openToRead } from '../contracts/access.ts';
import { changeContract } from '../contracts/change-contract.ts';
import { momentQuery, requireContractAt } from '../contracts/past.ts';
import { savedReply } from '../contracts/schemas.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { requireUnchanged } from '../http/read-only.ts';
import { readersOf } from './readers.ts';
import { documentReply, documentsReply } from './schemas.ts';
import { sendDocument } from './send-document.ts';

const tags = ['Documents'];
const response = { 200: savedReply };

export function documentRoutes(api: Api, deps: Dependencies): void {
  const { leases } = deps;

  api.get(
    '/contract/documents',
    {
      config: { key: 'read', brokerageKey: true },
      schema: {
        tags,
        summary: "All of a contract's documents that the caller may see, now or as they stood",
        querystring: z.object({ contract_id: contractId, ...momentQuery, view_as: viewAs }),
        response: { 200: documentsReply },
      },
    },
    async ({ query, caller }) => {
      const { contract_id, version, as_of, view_as } = query;
      const isPast = version !== undefined || as_of !== undefined;
      const { contract, relation, rights } = await openToRead(
        deps,
        contract_id,
        caller,
        isPast || view_as ? 'internal' : 'view',
      );
      if (isPast) {
        const then = await requireContractAt(deps.contracts, contract, { version, asOf: as_of });
        const Items = documentsAsTheyStood(then, contract, view_as ? relationFor(view_as) : relation);
        return { Items, next: null, ...(!view_as && { missing: missingDocuments(then) }) };
      }
      if (view_as) return { Items: documentsSeenBy(contract, relationFor(view_as)), next: null };
      const list = { Items: documentsSeenBy(contract, relation), next: null };
      if (!rights.includes('internal')) return list;
      return {
        ...list,
        missing: missingDocuments(contract),
        readers: await readersOf(deps, contract),
        audiences: audienceChoices(contract),
      };
    },
  );

  api.get(
    '/contract/document',
    {
      exposeHeadRoute: false,
      config: { key: 'read', brokerageKey: true },
      schema: { tags, summary: 'Download a document', querystring: downloadInput },
    },
    async ({ query: { contract_id, document_id: documentId, version }, caller }, reply) => {
      const { contract, relation } = await openToRead(deps, contract_id, caller);
      return sendDocument(reply, deps.documents, { contract, relation, documentId, version });
    },
  );

  api.patch(
    '/contract/document',
    {
      config: { key: 'write', sentBack: documentReply },
      schema: {
        tags,
        summary: 'Change who sees a document, or what it belongs to',
        body: refileInput,
        response,
      },
    },
    async (request) => {
      const { contract_id: id, document_id } = request.body;
      await requireUnchanged(request, async () => {
        const { contract, relation } = await openContract(deps, id, request.caller, 'edit');
        return documentsSeenBy(contract, relation).find((each) => each.document_id === document_id);
      });
      return changeContract(deps, request, id, (contract, context) =>
        refileDocument(contract, request.body, context),
      );
    },
  );

  api.post(
    '/contract/document/withdraw',
    {
      config: { key: 'write' },
      schema: {
        tags,
        summary: 'Withdraw a version: its content goes, and its record stays',
        body: withdrawInput,
        response,
      },
    },
    async (request) => {
      const { contract_id: id, document_id, version } = request.body;
      const { contract, rights } = await openContract(deps, id, request.caller, 'view');
      if (!rights.includes('internal')) throw new RequestRefused(deny('edit'));
      const sha256 = contract.documents.find((each) => each.id === document_id)?.versions[version - 1]
        ?.sha256;
      if (!sha256) throw new RequestRefused(NO_SUCH_DOCUMENT);
      return leases.withLease({ contractId: id, sha256 }, (confirm) =>
        changeContract(
          deps,
          request,
          id,
          async (latest, context) => {
            const brokerage = await brokerageOf(deps.brokerages, latest);
            confirm();
            return withdrawDocument(latest, request.body, { ...context, brokerage });
          },
          { inOwnName: !rights.includes('edit') },
        ),
      );
    },
  );
}
