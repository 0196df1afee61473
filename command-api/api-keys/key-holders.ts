import { isBrokerOf } from '#domain/teams/roster.ts';
import { loadAccount } from '#event-store/repositories.ts';
import { unlessUnreadable } from '#event-store/repository.ts';
import { findBySecret, noteUse } from '#workers/api-keys/find-keys.ts';
import { KEY_PREFIX } from '#workers/api-keys/secret.ts';
import type { Dependencies } from '../dependencies.ts';
import type { User } from '../http/api.ts';
import type { KeyHolders } from '../identity/authenticate.ts';

/** It asks nothing of the identity provider, so keys work with either. */
export function keyHolders({ db, accounts, brokerages, clock }: Dependencies): KeyHolders {
  return {
    isKey: (token) => token.startsWith(KEY_PREFIX),
    async holderOf(secret): Promise<User | undefined> {
      const row = await findBySecret(db, secret);
      if (!row) return undefined;
      const { id, name, scope, maker: email, brokerage_id: brokerageId } = row;
      if (brokerageId && !isBrokerOf(await unlessUnreadable(brokerages.load(brokerageId)), email))
        return undefined;
      const [account] = await Promise.all([loadAccount(accounts, email), noteUse(db, row, clock())]);
      return {
        email,
        name: account?.name ?? null,
        phone: account?.phone ?? null,
        asOf: row.made_at.toISOString(),
        key: { id, name, scope, brokerageId },
      };
    },
  };
}
