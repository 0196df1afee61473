import { createBuiltInIdentity } from '#command-api/identity/built-in/built-in-identity.ts';
import { identityCleanUp } from '#command-api/identity/built-in/clean-up.ts';
import { identityComposers } from '#command-api/identity/built-in/code-mails.ts';
import type { IdentityProvider } from '#command-api/identity/identity-provider.ts';
import { limitsCleanUp } from '#command-api/limits/limits.ts';
import type { Feature, Parts } from './feature.ts';

export interface IdentityFeature extends Feature {
  provider: IdentityProvider;
}

export async function wireIdentity(parts: Parts): Promise<IdentityFeature> {
  const { db, clock, settings } = parts;
  return {
    provider: await createBuiltInIdentity({ ...parts, requestsPerMinute: settings.rateLimitPerMinute }),
    composers: identityComposers,
    jobs: [identityCleanUp(db, clock), limitsCleanUp(db, clock)],
  };
}
