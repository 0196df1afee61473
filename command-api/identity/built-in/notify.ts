import type { Database } from '#projections/database.ts';
import { queueSecurityNotice, type SecurityNotice } from '#workers/identity/security-letter.ts';
import type { Call } from './call.ts';

/** Mails the owner what this call did, and from which device. */
export function notify(
  { device: { name, network }, now }: Call,
  tx: Database,
  email: string,
  notice: SecurityNotice,
  key?: string,
): Promise<void> {
  const device = network ? `${name}, at IP address ${network}` : name;
  return queueSecurityNotice(tx, email, { notice, at: now, device }, key);
}
