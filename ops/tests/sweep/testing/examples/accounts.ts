import { randomUUID } from 'node:crypto';
import { solveEasyAltcha, toToken } from '#command-api/site/captcha/testing/solve-altcha.ts';
import { A_KEY } from '#ops/demo/logos.ts';
import { uniqueEmail } from '#ops/testing/product.ts';
import { plain, requestsOf } from './requests.ts';

export function accountExamples(office) {
  const { must } = office;
  const { newcomer } = requestsOf(office);

  async function invitation() {
    const [coordinator, agent] = [await newcomer(), await newcomer()];
    await must(coordinator, 'POST /sub-users/invite', { body: { agent_email: agent.email } });
    return { coordinator, agent };
  }

  async function answer() {
    const { coordinator, agent } = await invitation();
    return { by: agent, body: { email: coordinator.email } };
  }

  async function membership() {
    const [agent, by] = [await newcomer(), await newcomer()];
    await must(agent, 'PATCH /sub-users', { body: { subscription_users: [by.email] } });
    return { by, body: { agent_email: agent.email } };
  }

  // Solving takes a second, and a repeat of the same message needs no new answer.
  let captchaToken;

  return {
    'PATCH /sub-users': async () => {
      const by = await newcomer();
      return { by, body: { email: by.email, subscription_users: ['member@example.com'] } };
    },
    'POST /sub-users/invite': () => ({ body: { agent_email: uniqueEmail('invited') } }),
    'POST /sub-users/withdraw': async () => {
      const { coordinator, agent } = await invitation();
      return { by: coordinator, body: { agent_email: agent.email } };
    },
    'POST /sub-users/accept': answer,
    'POST /sub-users/decline': answer,
    'POST /sub-users/start': membership,
    'POST /sub-users/leave': membership,
    'PATCH /account/letterhead': () => ({ body: { company: `Realty ${randomUUID()}`, logo: A_KEY } }),
    'POST /sub-users/unblock': async () => {
      const { by, body } = await membership();
      await must(by, 'POST /sub-users/leave', { body: { ...body, block: true } });
      return { by, body };
    },
    'PATCH /reminders/settings': () => ({ body: { time_zone: 'America/Phoenix' } }),
    'POST /calendar/revoke': plain,
    'POST /invitations': () => ({ body: { friend_email: uniqueEmail('friend') } }),
    'POST /contact': async () => {
      captchaToken ??= toToken(await solveEasyAltcha(office.server));
      return {
        header: { 'idempotency-key': 'one message' },
        body: { name: 'Ann Lee', email: 'ann@example.com', message: 'A question on plans', captchaToken },
      };
    },
  };
}
