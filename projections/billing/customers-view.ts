import type { Kysely } from 'kysely';
import { type Account, accountAggregate } from '#domain/identity/account.ts';
import type { Database } from '../database.ts';
import type { View } from '../runner/view.ts';

interface CustomerRow {
  email: string;
  customer_id: string;
}

/** Maps Stripe customers to accounts, because a webhook names only the customer. */
export const billingCustomersView: View<Account | null, CustomerRow> = {
  name: 'billing_customers',
  version: 1,
  schema: `
    create table billing_customers (email text collate "C" primary key, customer_id text collate "C" not null);
    create index on billing_customers (customer_id);
  `,
  key: ['email'],
  aggregate: accountAggregate,
  rowsOf: (account) =>
    account?.billing.customerId ? [{ email: account.email, customer_id: account.billing.customerId }] : [],
};

const tables = (db: Database): Kysely<{ billing_customers: CustomerRow }> =>
  db.withTables<{ billing_customers: CustomerRow }>();

export async function emailOfCustomer(db: Database, customerId: string): Promise<string | undefined> {
  const row = await tables(db)
    .selectFrom('billing_customers')
    .select('email')
    .where('customer_id', '=', customerId)
    .executeTakeFirst();
  return row?.email;
}

export async function emailsOfCustomers(db: Database): Promise<string[]> {
  const rows = await tables(db).selectFrom('billing_customers').select('email').orderBy('email').execute();
  return rows.map(({ email }) => email);
}
