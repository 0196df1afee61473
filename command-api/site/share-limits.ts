import { inboxOf } from '#domain/inbox.ts';
import { DAY_MS, type Limit } from '#workers/limits/limits.ts';
import { networkOf } from '../http/network.ts';

export function shareLimits(from: string, to: string, ip: string): Limit[] {
  return [
    { key: ['invitations-from', from], max: 20, windowMs: DAY_MS },
    // Accounts are free, so one sender could otherwise multiply their quota.
    { key: ['invitations-network', networkOf(ip)], max: 200, windowMs: DAY_MS },
    { key: ['invitations-to', inboxOf(to)], max: 3, windowMs: 7 * DAY_MS },
  ];
}
