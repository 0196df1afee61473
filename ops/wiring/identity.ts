import { accountRoutes } from '#command-api/account/routes.ts';
import { createBuiltInIdentity } from '#command-api/identity/built-in/built-in-identity.ts';
import { identityCleanUp } from '#command-api/identity/built-in/clean-up.ts';
import { identityComposers } from '#command-api/identity/built-in/code-mails.ts';
import { createCognitoIdentity } from '#command-api/identity/cognito/cognito-identity.ts';
import type { IdentityProvider } from '#command-api/identity/identity-provider.ts';
import { limitsCleanUp } from '#command-api/limits/limits.ts';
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
