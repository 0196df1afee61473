import { z } from 'zod';
import { contractId } from '#domain/contracts/input.ts';
import { decideDocument } from '#domain/reviews/decide-document.ts';
import { liftHold, placeHold, requestDocument, waiveItem } from '#domain/reviews/file-commands.ts';
import { decisionInput, holdInput, requestInput, waiveInput } from '#domain/reviews/input.ts';
import { toChecklistRecord } from '#domain/reviews/record.ts';
import { brokerageOf } from '#event-store/repositories.ts';
import { readingsOf } from '#workers/reviews/readings.ts';
import { supervise } from '../brokerages/supervise.ts';
import { openToRead } from '../contracts/access.ts';
import { momentQuery, requireContractAt } from '../contracts/past.ts';
import { savedReply } from '../contracts/schemas.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { checklistReply } from './schemas.ts';

const tags = ['Reviews'];
const response = { 200: savedReply };

export function fileRoutes(api: Api, deps: Dependencies): void {
  api.get(
    '/contract/checklist',
    {
      config: { key: 'read', brokerageKey: true },
      schema: {
        tags,
        summary: 'The documents that a contract needs, and where each stands, now or as it stood',
        querystring: z.object({ contract_id: contractId, ...momentQuery }),
        response: { 200: checklistReply },
      },
    },
    async ({ query: { contract_id, version, as_of }, caller }) => {
      const { contract } = await openToRead(deps, contract_id, caller, 'internal');
      const then = await requireContractAt(deps.contracts, contract, { version, asOf: as_of });
      const keepYears = (await brokerageOf(deps.brokerages, then))?.keepYears ?? null;
      const readingOf = await readingsOf(deps.db, [contract_id]);
      return toChecklistRecord(then, keepYears, (sha256) => readingOf({ contractId: contract_id, sha256 }));
    },
  );

  api.post(
    '/contract/document/review',
    {
      config: { key: 'write', brokerageKey: true },
      schema: {
        tags,
        summary: 'Approve a document, or return it to the team with a note',
        description: 'A version that is no longer the current one gives 409.',
        body: decisionInput,
        response,
      },
    },
    (request) =>
      supervise(deps, request, request.body.contract_id, (contract, context) =>
        decideDocument(contract, request.body, context),
      ),
  );

  api.post(
    '/contract/checklist/waive',
    {
      config: { key: 'write', brokerageKey: true },
      schema: { tags, summary: 'Excuse a file from an item of its checklist', body: waiveInput, response },
    },
    (request) =>
      supervise(deps, request, request.body.contract_id, (contract, context) =>
        waiveItem(contract, request.body, context),
      ),
  );

  api.post(
    '/contract/checklist/request',
    {
      config: { key: 'write', brokerageKey: true },
      schema: { tags, summary: 'Ask the team for a document, or end a waiver', body: requestInput, response },
    },
    (request) =>
      supervise(deps, request, request.body.contract_id, (contract, context) =>
        requestDocument(contract, request.body, context),
      ),
  );

  api.post(
    '/contract/hold',
    {
      config: { key: 'write', brokerageKey: true },
      schema: {
        tags,
        summary: 'Put a file on hold',
        description: 'It cannot be deleted or released then, and only a broker can withdraw its documents.',
        body: holdInput,
        response,
      },
    },
    (request) =>
      supervise(deps, request, request.body.contract_id, (contract, context) =>
        placeHold(contract, request.body.reason, context),
      ),
  );

  api.post(
    '/contract/hold/lift',
    {
      config: { key: 'write', brokerageKey: true },
      schema: { tags, summary: "End a file's hold", body: holdInput, response },
    },
    (request) =>
      supervise(deps, request, request.body.contract_id, (contract, context) =>
        liftHold(contract, request.body.reason, context),
      ),
  );
}
