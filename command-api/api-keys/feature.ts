import { endKeysOfFormerBrokers } from '#workers/api-keys/end-keys.ts';
import { keyLetters } from '#workers/api-keys/letters.ts';
import { keyEndingsJob } from '#workers/api-keys/record.ts';
import { apiKeyMigrations } from '#workers/api-keys/table.ts';
import type { Feature } from '../feature.ts';
import { apiKeyRoutes } from './routes.ts';

/** The keys that other programs sign in with. Each route says in its `config` which keys may call it. */
export const apiKeysFeature: Feature = {
  routes: [apiKeyRoutes],
  migrations: apiKeyMigrations,
  letters: keyLetters,
  reactions: endKeysOfFormerBrokers,
  jobs: [keyEndingsJob],
};
