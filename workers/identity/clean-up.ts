import type { Job } from '#projections/runner/job.ts';
import type { WorkerDependencies } from '../dependencies.ts';
import { DAY_MS, HOUR_MS } from '../limits/limits.ts';
import { KNOWN_DEVICE_LIFETIME_MS } from './known-devices.ts';
import { before, REFRESH_LIFETIME_MS } from './sessions.ts';
import { tables } from './tables.ts';

const SIGN_UP_LIFETIME_MS = 30 * DAY_MS;

export function identityCleanUp({ db, clock }: Pick<WorkerDependencies, 'db' | 'clock'>): Job {
  return {
    name: 'identity-clean-up',
    everyMs: HOUR_MS,
    async run(): Promise<void> {
      const now = clock();
      // A day late, so a code is reported as expired, not wrong, and a session's last token stays valid.
      await tables(db).deleteFrom('identity_codes').where('expires_at', '<', before(now, DAY_MS)).execute();
      await tables(db)
        .deleteFrom('identity_sessions')
        .where('started_at', '<', before(now, REFRESH_LIFETIME_MS + DAY_MS))
        .execute();
      await tables(db).deleteFrom('identity_challenges').where('expires_at', '<', new Date(now)).execute();
      await tables(db)
        .deleteFrom('identity_known_devices')
        .where('seen_at', '<', before(now, KNOWN_DEVICE_LIFETIME_MS))
        .execute();
      // Delete an address's sign-ups together, or a stranger's later sign-up could be the only one left.
      const abandoned = tables(db)
        .selectFrom('identity_sign_ups')
        .select('email')
        .groupBy('email')
        .having((row) => row.fn.max('created_at'), '<', before(now, SIGN_UP_LIFETIME_MS))
        .except(tables(db).selectFrom('identity_codes').select('email'));
      await tables(db).deleteFrom('identity_sign_ups').where('email', 'in', abandoned).execute();
    },
  };
}
