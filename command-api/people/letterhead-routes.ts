import { z } from 'zod';
import type { Contract } from '#domain/contracts/contract.ts';
import { contractId } from '#domain/contracts/input.ts';
import {
  changeLetterhead,
  type Letterhead,
  letterheadInput,
  letterheadOf,
} from '#domain/people/letterhead.ts';
import { brokerageOf, loadAccount, loadAccountOrFail } from '#event-store/repositories.ts';
import { openToRead } from '../contracts/access.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { changeAccount } from '../teams/change-account.ts';
import { letterheadReply, ownLetterheadReply } from './schemas.ts';

const tags = ['People'];

export async function letterheadFor(deps: Dependencies, contract: Contract): Promise<Letterhead> {
  const { email } = contract.agent;
  return letterheadOf(
    email,
    await loadAccount(deps.accounts, email),
    await brokerageOf(deps.brokerages, contract),
  );
}

export function letterheadRoutes(api: Api, deps: Dependencies): void {
  api.get(
    '/contract/letterhead',
    {
      config: { key: 'read', brokerageKey: true },
      schema: {
        tags,
        summary: "The name and logo of a contract's agent and brokerage",
        querystring: z.object({ contract_id: contractId }),
        response: { 200: letterheadReply },
      },
    },
    async ({ query, caller }) =>
      letterheadFor(deps, (await openToRead(deps, query.contract_id, caller)).contract),
  );

  api.get(
    '/account/letterhead',
    {
      config: { key: 'read' },
      schema: {
        tags,
        summary: "What the pages of the caller's clients carry",
        response: { 200: ownLetterheadReply },
      },
    },
    async ({ caller: { email } }) => {
      const brokerage = await deps.filing.brokerageOf(email);
      const account = await loadAccountOrFail(deps.accounts, email);
      return {
        ...letterheadOf(email, account, brokerage),
        company: account?.company ?? null,
        in_brokerage: brokerage !== null,
      };
    },
  );

  api.patch(
    '/account/letterhead',
    {
      schema: {
        tags,
        summary: "Set the logo and the brokerage's name on the pages of the caller's clients",
        body: letterheadInput,
        response: { 200: z.object({}) },
      },
    },
    (request) =>
      changeAccount(deps, request, request.caller.email, (account) =>
        changeLetterhead(account, request.body),
      ),
  );
}
