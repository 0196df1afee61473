import { skipToken } from '@reduxjs/toolkit/query';
import type { Access } from '#domain/billing/access.ts';
import type { CalendarDate, Instant } from '#domain/calendar/dates.ts';
import { todayAt } from '#domain/calendar/wall-clock.ts';
import { actingEmail, needsAgent, useSession, worksOnContracts } from '../session/session.ts';
import { useAccessQuery } from './api.ts';

/** The access of the agent whose contracts are shown. Nothing until it is known, or for a role that never pays. */
export function useAccess(): Access | undefined {
  const session = useSession();
  const gated = session && worksOnContracts(session) && !needsAgent(session);
  return useAccessQuery(gated ? actingEmail(session) : skipToken, {
    refetchOnMountOrArgChange: true,
    refetchOnFocus: true,
  }).currentData;
}

/** A subscription ends at an instant and belongs to no property, so its day is the reader's own. */
export function localDayOf(instant: Instant): CalendarDate {
  return todayAt(instant, new Intl.DateTimeFormat().resolvedOptions().timeZone);
}
