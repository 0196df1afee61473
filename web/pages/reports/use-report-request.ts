import { skipToken } from '@reduxjs/toolkit/query';
import { displayNames } from '#domain/identity/display-name.ts';
import { agentOptions, type Brokerage, nameOf } from '#web/features/brokerages/api.ts';
import { describePeriod } from '#web/features/reports/periods.ts';
import { FILTER_NAMES, type ReportRequest } from '#web/features/reports/report-request.ts';
import { useLoggedIn } from '#web/shared/session/session.ts';
import { useAgentsQuery } from '#web/shared/session/teams.ts';
import { useUrlFilters } from '#web/shared/ui/use-url-filters.ts';

interface OfficeRequest extends ReportRequest {
  /** The user's brokerage, if they are its broker. */
  brokerage: Brokerage | undefined;
}

export function useReportRequest(own: Brokerage | null): OfficeRequest {
  const session = useLoggedIn();
  const brokerage = own?.role === 'broker' ? own : undefined;
  const [given, change] = useUrlFilters(FILTER_NAMES);
  const { data: agents = [] } = useAgentsQuery(
    session.role === 'Transaction Coordinator' ? undefined : skipToken,
  );
  const scope = given.scope ?? (brokerage ? 'brokerage' : 'own');
  const agentName = displayNames(agents);
  const everyOwn = agents.length > 0 ? 'All my agents' : 'My contracts';
  const office = brokerage ? [{ value: '', label: 'All agents' }, ...agentOptions(brokerage)] : [];

  const isOfOffice = brokerage && scope === 'brokerage';
  const whose = isOfOffice
    ? [brokerage.name, given.agent && nameOf(brokerage, given.agent)].filter(Boolean).join(', ')
    : given.agent
      ? agentName(given.agent)
      : everyOwn;
  return {
    filters: { ...given, scope },
    change,
    choices: [
      ...office.map(({ value, label }) => ({ value: `brokerage ${value}`, label })),
      { value: 'own ', label: everyOwn },
      ...agents.map(({ email }) => ({ value: `own ${email}`, label: agentName(email) })),
    ],
    description: `${whose}, ${describePeriod(given)}`,
    nameOf: (email) => (isOfOffice ? nameOf(brokerage, email) : agentName(email)),
    brokerage,
  };
}
