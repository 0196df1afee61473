import { z } from 'zod';
import { broughtContracts, MAX_BROUGHT } from '#domain/brokerages/input.ts';
import { refuse } from '#domain/decision.ts';
import { affiliationOf } from '#projections/brokerages/affiliation.ts';
import { unfiledContracts } from '#projections/brokerages/files.ts';
import { fileOwnContracts } from '#workers/brokerages/filing.ts';
import { RequestRefused } from '#workers/errors.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { VIEW_WAIT_MS } from '../http/dispatch.ts';
import { brokerageSaved, unfiledReply } from './schemas.ts';

const tags = ['Brokerages'];

export function bringingRoutes(api: Api, deps: Dependencies): void {
  const { db, store, views } = deps;

  // Needs no subscription, unlike the agent's list: anyone must see what they would file before joining.
  api.get(
    '/brokerage/unfiled',
    {
      config: { key: 'read' },
      schema: {
        tags,
        summary: "The caller's open contracts that are on file with no brokerage",
        response: { 200: unfiledReply },
      },
    },
    async ({ caller }) => ({ contracts: await unfiledContracts(db, caller.email, MAX_BROUGHT) }),
  );

  api.post(
    '/brokerage/file',
    {
      schema: {
        tags,
        summary: "Put a member's own contracts on file, such as those that a former brokerage has released",
        body: z.object({ contract_ids: broughtContracts }),
        response: { 200: brokerageSaved },
      },
    },
    async ({ body, caller: { email } }) => {
      const { own } = await affiliationOf(deps, email);
      if (!own) throw new RequestRefused(refuse('forbidden', 'You belong to no brokerage'));
      await fileOwnContracts(deps, own, { email, bringing: body.contract_ids });
      await views.reach(await store.head(), VIEW_WAIT_MS);
      return { brokerage_id: own.id };
    },
  );
}
