import { sql } from 'kysely';
import { afterAll, beforeAll, expect } from 'vitest';
import { startProduct, uniqueEmail } from '#ops/testing/product.ts';
import { startSmtpServer } from '#workers/outbox/testing/smtp-server.ts';

/** Two days after the sample contract's acceptance, at 8:00 in Phoenix. */
const NOW = '2027-03-03T15:00:00.000Z';

const ROLES = { buyer: 'Ann Lee', seller: 'Bo Chen', loan_officer: 'Lou Park' };

/**
 * An agent and their coordinator, on a server with a real mail server. Mail goes only at `deliver`, so that a test
 * can change things between writing and sending.
 */
export function useOffice() {
  const office = { ahead: Date.parse(NOW) - Date.now() };

  beforeAll(async () => {
    office.smtp = await startSmtpServer();
    office.app = await startProduct({
      env: { SMTP_URL: office.smtp.url, MAIL_FROM: 'Closing Countdown <mail@example.com>' },
      clock: () => new Date(Date.now() + office.ahead).toISOString(),
      only: 'api',
    });
    office.app.product.startProjector();
    office.agent = await office.app.user('agent', { name: 'Dana Reyes' });
    office.coordinator = await office.app.user('coordinator', { name: 'Toni Vega' });
    await office.setTeam([office.coordinator.email]);
  });
  afterAll(async () => {
    await office.app?.stop();
    await office.smtp?.close();
  });

  async function catchUp() {
    const { views, store } = office.app.product.deps;
    await views.reach(await store.head(), 20_000);
  }

  return Object.assign(office, {
    setTeam: (subscription_users) => office.agent.patch('/sub-users', { subscription_users }),

    /** Tokens last an hour, so both users sign in again. */
    async moveTo(instant) {
      office.ahead = Date.parse(instant) - Date.now();
      for (const who of ['agent', 'coordinator']) office[who] = await office.app.signIn(office[who].email);
    },

    async deliver() {
      const { jobs } = office.app.product;
      await catchUp();
      for (const name of ['mailer', 'unsent messages'])
        await jobs.find((job) => job.name === name).run(new AbortController().signal);
      await catchUp();
    },

    mailTo: (email) => office.smtp.received.filter(({ recipients }) => recipients.includes(email)),

    queuedFor: async (email) =>
      (await sql`select from mail_outbox where recipient = ${email}`.execute(office.app.db)).rows.length,

    /** A contract with a buyer, a seller and a lender, each as `{person_id, email}`. */
    async newDeal(fields = {}) {
      const { agent, coordinator } = office;
      const contract_id = await agent.createContract({ side: 'buyer', ...fields });
      for (const [role, name] of Object.entries(ROLES)) {
        const { status } = await agent.post('/contract/people', {
          contract_id,
          role,
          name,
          email: uniqueEmail(role),
        });
        expect(status).toBeLessThan(300);
      }
      const [buyer, seller, lender] = (await agent.readContract(contract_id)).people;
      const bodyOf = (to, more) => ({
        contract_id,
        person_ids: to.map(({ person_id }) => person_id),
        subject: 'News of {{address}}',
        body: '{{greeting}}',
        ...more,
      });
      return {
        contract_id,
        buyer,
        seller,
        lender,
        bodyOf,
        send: (to, more?, headers?) => coordinator.post('/contract/message', bodyOf(to, more), headers),
        messages: async () => (await agent.get('/contract/messages', { contract_id })).body.Items,
        history: async () =>
          (await agent.get('/contract/history', { contract_id, kind: 'message', limit: 1000 })).body.Items,
        failures: async (by = coordinator) =>
          (await by.get('/messages/failures')).body.Items.filter((each) => each.contract_id === contract_id),
      };
    },
  });
}
