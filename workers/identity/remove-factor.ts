import type { Instant } from '#domain/calendar/dates.ts';
import type { Database } from '#projections/database.ts';
import { deleteFactor } from './factors.ts';
import { endSessions } from './revocation.ts';
import { queueSecurityNotice } from './security-letter.ts';
import type { UserRow } from './tables.ts';

/** The operator's way out for someone who lost both phone and codes. The lost phone's session ends too. */
export function removeFactor(db: Database, { id, email }: UserRow, now: Instant): Promise<void> {
  return endSessions(db, email, {
    async change(tx: Database): Promise<void> {
      await deleteFactor(tx, id);
      await queueSecurityNotice(tx, email, { notice: 'factor-removed', at: now });
    },
  });
}
