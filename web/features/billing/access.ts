import { type SkipToken, skipToken } from '@reduxjs/toolkit/query';
import type { Access } from '#domain/billing/access.ts';
import type { CalendarDate, Instant } from '#domain/calendar/dates.ts';
import { todayAt } from '#domain/calendar/wall-clock.ts';
import { actingEmail, needsAgent, useSession, worksOnContracts } from '#web/shared/session/session.ts';
import { browserZone } from '#web/shared/ui/browser-zone.ts';
import { useAccessQuery } from './api.ts';

/** The subscription access of an agent, by default the one whose contracts are shown. Undefined while loading, and for clients. */
export function useAccess(agent?: string | SkipToken): Access | undefined {
  const session = useSession();
  const gated = session && worksOnContracts(session) && !needsAgent(session);
  return useAccessQuery(agent ?? (gated ? actingEmail(session) : skipToken), {
    refetchOnMountOrArgChange: true,
    refetchOnFocus: true,
  }).currentData;
}

/** The date of an instant in the browser's time zone. A subscription has no property whose zone we could use. */
export function localDayOf(instant: Instant): CalendarDate {
  return todayAt(instant, browserZone());
}
