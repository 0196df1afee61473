import { loadAccountOrFail } from '#event-store/repositories.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { accountReply } from './schemas.ts';

export function accountRoutes(api: Api, { accounts }: Dependencies): void {
  api.get(
    '/account',
    {
      config: { key: 'read' },
      schema: {
        tags: ['Account'],
        summary: "The caller's name and phone, as their card shows them",
        description:
          'To change them, call `UpdateUserAttributes` at the identity provider and use a new id token.',
        response: { 200: accountReply },
      },
    },
    async ({ caller }) => (await loadAccountOrFail(accounts, caller.email)) ?? caller,
  );
}
