import { LRUCache } from 'lru-cache';
import { openAccount } from '#domain/identity/open-account.ts';
import { updateProfile } from '#domain/identity/update-profile.ts';
import type { Accounts } from '#event-store/repositories.ts';
import { unlessUnreadable } from '#event-store/repository.ts';
import { accountIdOf } from '#event-store/streams.ts';
import { unlessRefused } from '#workers/errors.ts';
import { actorOf } from '../http/actor.ts';
import type { Api, Authenticate, User } from '../http/api.ts';

/**
 * Checks the token before the body is read. A user's first token opens their account, and each newer token
 * updates its name and phone. `caller` gets the account's name and phone, even with an older token.
 */
export function requireCaller(api: Api, authenticate: Authenticate, accounts: Accounts): void {
  const callers = new LRUCache<string, { asOf: string; admitted: Promise<User> }>({ max: 10_000 });

  async function bringUpToDate(user: User): Promise<User> {
    const outcome = await unlessUnreadable(
      accounts.execute(accountIdOf(user.email), {
        actor: actorOf(user),
        decide: (account) => (account ? updateProfile(account, user) : openAccount(account, user)),
      }),
    );
    const { name, phone } = (outcome && unlessRefused(outcome).state) ?? user;
    return { ...user, name, phone };
  }

  /** Concurrent requests, as after a restart, share one account lookup instead of queueing for it. */
  function admit(user: User): Promise<User> {
    if (user.key) return Promise.resolve(user);
    const known = callers.get(user.email);
    if (known && known.asOf >= user.asOf) return known.admitted;
    const admitted = bringUpToDate(user);
    callers.set(user.email, { asOf: user.asOf, admitted });
    admitted.catch(() => callers.delete(user.email));
    return admitted;
  }

  api.decorate('authenticate', authenticate);
  api.decorateRequest('caller');
  api.addHook('onRequest', async (request) => {
    if (!request.routeOptions.config.public) request.caller = await admit(await authenticate(request));
  });
}
