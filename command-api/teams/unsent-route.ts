import { accountAggregate } from '#domain/identity/account.ts';
import { loadAccount } from '#event-store/repositories.ts';
import { accountIdOf, streamName } from '#event-store/streams.ts';
import { unsentInvitations } from '#workers/limits/invitation-mail.ts';
import { WELCOME_MAIL } from '#workers/teams/welcome-letter.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { unsentReply } from './unsent-schemas.ts';

export function unsentWelcomeRoute(api: Api, { db, accounts }: Dependencies): void {
  api.get(
    '/sub-users/unsent',
    {
      schema: {
        tags: ['Teams'],
        summary: "The members of the caller's team whose e-mail about joining it has not gone",
        response: { 200: unsentReply },
      },
    },
    async ({ caller }) => {
      const team = (await loadAccount(accounts, caller.email))?.team ?? [];
      const stream = streamName(accountAggregate, accountIdOf(caller.email));
      const unsent = await unsentInvitations(db, WELCOME_MAIL, stream);
      return {
        Items: unsent.filter(({ email }) => team.some((member) => member.email === email)),
        next: null,
      };
    },
  );
}
