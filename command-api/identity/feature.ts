import { identityCleanUp } from '#workers/identity/clean-up.ts';
import { codeLetters } from '#workers/identity/code-letters.ts';
import { securityLetter } from '#workers/identity/security-letter.ts';
import { identityMigrations } from '#workers/identity/tables.ts';
import type { Feature } from '../feature.ts';
import { accountRoutes } from './account-routes.ts';

/** Signing in, and the account that a verified address opens. */
export const identityFeature: Feature = {
  routes: [accountRoutes],
  migrations: identityMigrations,
  letters: [...codeLetters, securityLetter],
  jobs: [identityCleanUp],
  contentSources: ({ identity }) => identity.contentSources ?? [],
};
