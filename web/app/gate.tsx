import { Fragment, type ReactNode } from 'react';
import { Navigate, useLocation } from 'react-router-dom';
import { needsAgent, useSession } from '#web/features/session/session.ts';
import type { Access } from './routes.ts';

export function Gate({ access, children }: { access: Access; children: ReactNode }): ReactNode {
  const session = useSession();
  const { pathname, search, hash } = useLocation();
  if (access === 'public') return children;
  if (!session) return <Navigate to="/login" state={{ origin: pathname + search + hash }} replace />;
  if (access === 'with-agent' && needsAgent(session)) return <Navigate to="/select-agent" replace />;
  // Another record, or another user, starts with a fresh page.
  return <Fragment key={`${session.email} ${pathname}`}>{children}</Fragment>;
}
