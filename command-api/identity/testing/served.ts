import Fastify from 'fastify';
import { replyWithError } from '../../http/errors.ts';
import { registerAuthentication } from '../authenticate.ts';

/** Serves a provider on loopback, beside one route that says whose id token it was given. */
export async function serve(provider, clock?) {
  // Trusting the header lets a test call from several networks.
  const app = Fastify({ trustProxy: true });
  provider.registerRoutes(app);
  const authenticate = registerAuthentication(app, provider, clock);
  app.get('/me', { errorHandler: replyWithError }, async (request) => {
    const { email, name, phone } = await authenticate(request);
    return { email, name, phone };
  });
  const url = await app.listen({ host: '127.0.0.1', port: 0 });
  return {
    url,
    close: () => app.close(),
    /** The user, or else the status of the refusal. */
    async whoIs(authorization?, ip = '127.0.0.1') {
      const response = await fetch(`${url}/me`, {
        headers: { 'x-forwarded-for': ip, ...(authorization && { authorization }) },
      });
      const body = await response.json();
      return response.ok ? body : response.status;
    },
  };
}

/** One operation of Cognito's protocol. A refusal is thrown, named as in `__type`. */
export async function callIdentity(endpoint, operation, body, headers = {}) {
  const response = await fetch(endpoint, {
    method: 'POST',
    headers: {
      'content-type': 'application/x-amz-json-1.1',
      'x-amz-target': `AWSCognitoIdentityProviderService.${operation}`,
      ...headers,
    },
    body: JSON.stringify(body),
  });
  const answer = await response.json();
  if (response.ok) return answer;
  throw Object.assign(new Error(answer.message), { name: answer.__type, status: response.status });
}
