import { LRUCache } from 'lru-cache';
import { openAccount } from '#domain/account/open-account.ts';
import type { Accounts } from '#event-store/repositories.ts';
import { accountIdOf } from '#event-store/streams.ts';
import type { Authenticate } from '../identity/authenticate.ts';
import type { Api } from './api.ts';

/** Checks the token before the body is read, and opens the caller's account at their first request. */
export function requireCaller(api: Api, authenticate: Authenticate, accounts: Accounts): void {
  const opened = new LRUCache<string, true>({ max: 10_000 });
  api.decorateRequest('caller');
  api.addHook('onRequest', async (request) => {
    if (request.routeOptions.config.public) return;
    const caller = await authenticate(request);
    request.caller = caller;
    if (opened.get(caller.email)) return;
    await accounts.execute(accountIdOf(caller.email), {
      actor: { kind: 'user', email: caller.email },
      decide: (account) => openAccount(account, caller),
    });
    opened.set(caller.email, true);
  });
}
