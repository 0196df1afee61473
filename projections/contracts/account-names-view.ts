import { type Account, accountAggregate } from '#domain/identity/account.ts';
import type { View } from '../runner/view.ts';
import { plain } from './search-text.ts';

interface AccountNameRow {
  email: string;
  name: string;
  search: string;
}

/** Finds an agent's contracts by the name that they have today, which no contract holds. */
export const accountNamesView: View<Account | null, AccountNameRow> = {
  name: 'account_names',
  version: 1,
  schema: `
    create table account_names (
      email text collate "C" primary key,
      name text not null,
      search text not null
    );
  `,
  key: ['email'],
  aggregate: accountAggregate,
  rowsOf: (account) =>
    account?.name ? [{ email: account.email, name: account.name, search: plain(account.name) }] : [],
};
