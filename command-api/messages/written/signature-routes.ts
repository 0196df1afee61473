import { z } from 'zod';
import { signatureInput } from '#domain/messages/input.ts';
import { changeSignature, defaultSignature } from '#domain/messages/signature.ts';
import { loadAccountOrFail } from '#event-store/repositories.ts';
import type { Dependencies } from '../../dependencies.ts';
import type { Api } from '../../http/api.ts';
import { changeAccount } from '../../teams/change-account.ts';
import { signatureReply } from './schemas.ts';

const tags = ['Messages'];

export function signatureRoutes(api: Api, deps: Dependencies): void {
  api.get(
    '/account/signature',
    {
      config: { key: 'read' },
      schema: { tags, summary: "How the caller's messages end", response: { 200: signatureReply } },
    },
    async ({ caller }) => {
      const account = await loadAccountOrFail(deps.accounts, caller.email);
      return { signature: account?.signature ?? null, default: defaultSignature(account) };
    },
  );

  api.patch(
    '/account/signature',
    {
      schema: {
        tags,
        summary: "Change how the caller's messages end",
        body: signatureInput,
        response: { 200: z.object({}) },
      },
    },
    (request) =>
      changeAccount(deps, request, request.caller.email, (account) =>
        changeSignature(account, request.body.signature),
      ),
  );
}
