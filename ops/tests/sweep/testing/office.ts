import { randomUUID } from 'node:crypto';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { sql } from 'kysely';
import { afterAll, beforeAll } from 'vitest';
import { openStripeAccount } from '#workers/billing/testing/stripe-account.ts';
import { SAMPLE_CONTRACT } from '../../../testing/client.ts';
import { startProduct } from '../../../testing/product.ts';
import { routesIn } from './openapi.ts';
import { REACHED_HANDLER, sender } from './send.ts';

/** Two days after the sample contract's acceptance, at 8:00 in Phoenix. */
export const NOW = '2027-03-03T15:00:00.000Z';

const CARDS = {
  buyer: 'buyer_email',
  coBuyer: 'co_buyer_email',
  seller: 'seller_email',
  coSeller: 'co_seller_email',
  loanOfficer: 'loan_officer_email',
  titleCompany: 'title_company_email',
  namedCoordinator: 'txn_coordinator_email',
};

const FURTHER_PEOPLE = {
  inspector: { role: 'inspector' },
  otherAgent: { role: 'other_agent' },
  otherAgentWithLeave: { role: 'other_agent', updates_steps: true },
};

/** Everyone who has an account, by how they stand to the office's deals, which all represent the buyer. */
export const CAST = [
  ...['agent', 'creator', 'coordinator', 'sellerSideCoordinator', 'removedCoordinator'],
  ...['broker', 'colleague', 'invitee', 'otherBroker', 'stranger'],
  ...Object.keys({ ...CARDS, ...FURTHER_PEOPLE }),
];

/** Notes every route, hidden or not, and marks each reply that got past validation. */
async function startWatched(options) {
  const served = [];
  function watch({ fastify }) {
    fastify.addHook('onRoute', ({ method, url }) =>
      served.push(...[method].flat().map((m) => `${m} ${url}`)),
    );
    fastify.addHook('preHandler', async (_request, reply) => void reply.header(REACHED_HANDLER, 'yes'));
  }
  subscribe('fastify.initialization', watch);
  const server = await startProduct(options).finally(() => unsubscribe('fastify.initialization', watch));
  return { server, served };
}

function actionsOf(office) {
  const { server, people, send } = office;
  const { store, views } = server.product.deps;

  /** A step of preparation, which must work. Gives the reply's JSON. */
  async function must(by, route, request = {}) {
    const reply = await send(route, { by, ...request });
    if (reply.status >= 300) throw new Error(`${route} gave ${reply.status}: ${reply.text}`);
    return reply.json;
  }

  async function invite(user) {
    await must(people.broker, 'POST /brokerage/invite', { body: { email: user.email } });
    return user;
  }

  return {
    must,
    invite,
    /** Signed in, and with the account that a first request opens. */
    async newUser(name) {
      const user = await server.user(name);
      await must(user, 'GET /account');
      return user;
    },

    async admit(user) {
      await must(await invite(user), 'POST /brokerage/join', { body: { brokerage_id: office.brokerage_id } });
      return user;
    },

    setTeam: (members) =>
      must(people.agent, 'PATCH /sub-users', {
        body: {
          subscription_users: members.map((who) => people[who].email),
          sides: { [people.sellerSideCoordinator.email]: 'seller' },
        },
      }),

    /** A contract with the whole cast on it. Gives its id. */
    async newDeal(fields = {}) {
      const cards = Object.entries(CARDS).map(([who, field]) => [field, people[who].email.toUpperCase()]);
      const contract_id = await people.creator.createContract({
        ...SAMPLE_CONTRACT,
        ...Object.fromEntries(cards),
        agent_email: people.agent.email,
        side: 'buyer',
        ...fields,
      });
      await Promise.all(
        Object.entries(FURTHER_PEOPLE).map(([who, card]) =>
          must(people.agent, 'POST /contract/people', {
            body: { contract_id, email: people[who].email, ...card },
          }),
        ),
      );
      return contract_id;
    },

    read: (contract_id) => people.agent.readContract(contract_id),

    async personId(contract_id, who) {
      const contract = await people.agent.readContract(contract_id);
      return contract.people.find(({ email }) => email === people[who].email).person_id;
    },

    async upload(contract_id, query = {}) {
      const request = {
        query: { contract_id, name: 'Offer.txt', ...query },
        body: Buffer.from(randomUUID()),
      };
      return (await must(people.agent, 'POST /contract/document', request)).document_id;
    },

    /** For a test that is not about the limits on mail and exports. */
    forgetLimits: () => sql`delete from limit_counters`.execute(server.db),

    /** Differs after any insert, update or delete in any table, and after any append. */
    async fingerprint() {
      const head = await store.head();
      await views.reach(head, 20_000);
      const { rows: tables } =
        await sql`select tablename from pg_tables where schemaname = current_schema()`.execute(server.db);
      const each = tables.map(
        ({ tablename }) =>
          sql`select ${tablename}::text as name, count(*) || ' rows, ' || coalesce(max(xmin::text::bigint), 0) as state
            from ${sql.table(tablename)}`,
      );
      const { rows } = await sql.join(each, sql` union all `).execute(server.db);
      return { head, ...Object.fromEntries(rows.map(({ name, state }) => [name, state])) };
    },
  };
}

/**
 * Gives a test file the product with billing on, a brokerage, a team and one user of each kind. No job runs,
 * so nothing changes but what a request changes.
 */
export function useOffice() {
  const ahead = Date.parse(NOW) - Date.now();
  const office = { clock: () => new Date(Date.now() + ahead).toISOString(), people: {} };

  beforeAll(async () => {
    const { clock, people } = office;
    office.stripe = await openStripeAccount({ clock });
    const env = { ...office.stripe.env, SUPPORT_EMAIL: 'support@example.com' };
    const { server, served } = await startWatched({ env, clock, only: 'api' });
    server.product.startProjector();
    Object.assign(office, { server, served, send: sender(server.url) });
    Object.assign(office, actionsOf(office));
    office.routes = routesIn(await office.must(undefined, 'GET /openapi.json'));

    const users = await Promise.all(CAST.map((who) => office.newUser(who.toLowerCase())));
    for (const [index, who] of CAST.entries()) people[who] = users[index];
    const found = (by, name) => office.must(by, 'POST /brokerage', { body: { name } });
    await found(people.otherBroker, 'Rival Realty');
    office.brokerage_id = (await found(people.broker, 'Sample Realty')).brokerage_id;
    await Promise.all([
      office.admit(people.agent),
      office.admit(people.colleague),
      office.invite(people.invitee),
    ]);
    await office.setTeam(['creator', 'coordinator', 'sellerSideCoordinator', 'removedCoordinator']);
    await office.setTeam(['creator', 'coordinator', 'sellerSideCoordinator']);
  });

  afterAll(async () => {
    await office.server?.stop();
    await office.stripe?.stop();
  });

  return office;
}
