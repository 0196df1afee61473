import { requestsOf } from './requests.ts';

export function apiKeyExamples(office) {
  const { newcomer } = requestsOf(office);
  const body = { name: 'CRM', scope: 'read' };

  async function withKey() {
    const by = await newcomer();
    const { key_id } = await office.must(by, 'POST /api-keys', { body });
    return { by, key_id };
  }

  return {
    'GET /api-keys': () => ({}),
    // A new user each time, since keys are capped.
    'POST /api-keys': async () => ({ by: await newcomer(), body }),
    'POST /api-keys/revoke': () => withKey().then(({ by, key_id }) => ({ by, body: { key_id } })),
    'POST /api-keys/revoke-all': () => withKey().then(({ by }) => ({ by })),
  };
}
