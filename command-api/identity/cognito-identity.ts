import buildGetJwks from 'get-jwks';
import { type IdentityProvider, IdentityUnavailable } from './identity-provider.ts';

interface CognitoSettings {
  /** Such as `us-west-2_AbCdEf123`. It names the region. */
  userPoolId: string;
  clientId: string;
  /** Overrides Amazon's endpoint, for an emulator. */
  endpoint?: string | undefined;
}

const KEY_SERVER_PATIENCE_MS = 5000;

// get-jwks passes a `timeout` that Node's fetch ignores.
function withTimeout<T>(work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(reject, KEY_SERVER_PATIENCE_MS, new Error('The key server did not answer'));
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** A Cognito user pool. The browser talks to it directly; the server only fetches its public keys. */
export function createCognitoIdentity({ userPoolId, clientId, endpoint }: CognitoSettings): IdentityProvider {
  const [region] = userPoolId.split('_');
  const base = (endpoint ?? `https://cognito-idp.${region}.amazonaws.com`).replace(/\/$/, '');
  const issuer = `${base}/${userPoolId}`;
  // A pool can be set to this second form, which Amazon recommends. The keys are the same.
  const updatedIssuer = `https://issuer-cognito-idp.${region}.amazonaws.com/${userPoolId}`;
  const jwks = buildGetJwks();
  const lastSeen = new Map<string, string>();

  return {
    client: { endpoint: `${base}/`, userPoolId, clientId, isPool: true },
    contentSources: [{ 'connect-src': [new URL(base).origin] }],
    issuers: [issuer, updatedIssuer],
    registerRoutes: () => {},
    async publicKey(kid: string): Promise<string | null> {
      try {
        const key = await withTimeout(jwks.getPublicKey({ domain: issuer, alg: 'RS256', kid }));
        lastSeen.set(kid, key);
        return key;
      } catch (error) {
        if (error instanceof Error && 'code' in error && error.code === 'JWK_NOT_FOUND') {
          lastSeen.delete(kid);
          return null;
        }
        const key = lastSeen.get(kid);
        if (!key) throw new IdentityUnavailable(error);
        return key;
      }
    },
    // Cognito cannot say whether an id token was revoked, so it is accepted until it expires.
    isSessionLive: async () => true,
  };
}
