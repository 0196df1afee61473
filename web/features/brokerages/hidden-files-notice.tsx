import type { ReactNode } from 'react';
import { Link, useLocation } from 'react-router-dom';
import { useSession, worksOnContracts } from '#web/shared/session/session.ts';
import { Notice } from '#web/shared/ui/notice.tsx';
import { useOwnFactorRulesQuery } from './second-factor-api.ts';

/** Warns that lists leave out an agent's files, because their brokerage requires a second factor. */
export function HiddenFilesNotice({ className }: { className: string }): ReactNode {
  const [session, { pathname }] = [useSession(), useLocation()];
  const { data = [] } = useOwnFactorRulesQuery(undefined, { skip: !session || !worksOnContracts(session) });
  const agents = data.flatMap(({ met, agent_email }) => (met ? [] : (agent_email ?? [])));
  if (agents.length === 0) return null;
  return (
    <div className={className}>
      <Notice kind="warning">
        The files and deadlines of {agents.join(', ')} are hidden from you, because their brokerage requires a
        second factor.{' '}
        <Link to="/second-factor" state={{ origin: pathname }}>
          Set it up, or leave their team
        </Link>
      </Notice>
    </div>
  );
}
