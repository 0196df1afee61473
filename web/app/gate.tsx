import { Fragment, type ReactNode, useEffect } from 'react';
import { useSelector } from 'react-redux';
import { Navigate, useLocation, useNavigate, useParams } from 'react-router-dom';
import { needsAgent, selectNeedsSecondFactor, useSession } from '#web/shared/session/session.ts';
import { WithAgent } from '#web/shared/session/with-agent.tsx';
import type { Access } from './routes.ts';

const SET_UP = '/second-factor';

function LeadToSetUp({ origin }: { origin: string }): null {
  const navigate = useNavigate();
  useEffect(() => void navigate(SET_UP, { state: { origin }, replace: true }), [navigate, origin]);
  return null;
}

export function Gate({ access, children }: { access: Access; children: ReactNode }): ReactNode {
  const session = useSession();
  const { pathname, search, hash } = useLocation();
  const { id } = useParams();
  const needsSecondFactor = useSelector(selectNeedsSecondFactor);
  const origin = pathname + search + hash;
  if (access === 'public') return children;
  if (!session) return <Navigate to="/login" state={{ origin }} replace />;
  // The key resets the page's state when the record or the user changes.
  return (
    <Fragment key={`${session.email} ${id ?? pathname}`}>
      {access === 'with-agent' ? <WithAgent isMissing={needsAgent(session)}>{children}</WithAgent> : children}
      {/* Beside the page, so that a form with unsaved changes can ask first. */}
      {needsSecondFactor && pathname !== SET_UP && <LeadToSetUp origin={origin} />}
    </Fragment>
  );
}
