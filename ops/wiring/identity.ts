import { accountRoutes } from '#command-api/identity/account-routes.ts';
import { createBuiltInIdentity } from '#command-api/identity/built-in/built-in-identity.ts';
import { createCognitoIdentity } from '#command-api/identity/cognito-identity.ts';
import type { IdentityProvider } from '#command-api/identity/identity-provider.ts';
import { identityCleanUp } from '#workers/identity/clean-up.ts';
import { identityComposers } from '#workers/identity/code-letters.ts';
import { limitsCleanUp } from '#workers/limits/limits.ts';
import type { Feature, Parts } from './feature.ts';

export interface IdentityFeature extends Feature {
  provider: IdentityProvider;
}

export async function wireIdentity(parts: Parts): Promise<IdentityFeature> {
  const { db, clock, settings } = parts;
  const common: Feature = {
    api: (api) => accountRoutes(api, parts),
    jobs: [identityCleanUp(db, clock), limitsCleanUp(db, clock)],
  };
  if (settings.cognito) {
    const provider = createCognitoIdentity(settings.cognito);
    return {
      ...common,
      provider,
      contentSources: { 'connect-src': [new URL(provider.client.endpoint).origin] },
    };
  }
  return {
    ...common,
    provider: await createBuiltInIdentity({ ...parts, requestsPerMinute: settings.rateLimitPerMinute }),
    composers: identityComposers,
  };
}
