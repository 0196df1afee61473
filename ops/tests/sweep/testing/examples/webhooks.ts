import { requestsOf } from './requests.ts';

/** No job runs in the sweep, so nothing is ever sent to this address. */
const body = { url: 'https://crm.example/hooks' };

export function webhookExamples(office) {
  const { newcomer } = requestsOf(office);

  async function withWebhook(part, more = {}) {
    const by = await newcomer();
    const { webhook_id } = await office.must(by, 'POST /webhooks', { body });
    return { by, [part]: { webhook_id, ...more } };
  }

  return {
    'GET /events': () => ({ query: { limit: 1000 } }),
    'GET /webhooks': () => ({}),
    'GET /webhooks/deliveries': () => withWebhook('query'),
    // A new user each time, since webhooks are capped.
    'POST /webhooks': async () => ({ by: await newcomer(), body }),
    'PATCH /webhooks': () => withWebhook('body', { paused: true }),
    'POST /webhooks/remove': () => withWebhook('body'),
    'POST /webhooks/test': () => withWebhook('body'),
    async 'POST /webhooks/resend'() {
      const request = await withWebhook('body');
      const { delivery_id } = await office.must(request.by, 'POST /webhooks/test', request);
      return { ...request, body: { ...request.body, delivery_id } };
    },
  };
}
