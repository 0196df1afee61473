import { IconLock } from '@tabler/icons-react';
import { Fragment, type ReactNode } from 'react';
import { Navigate, useLocation } from 'react-router-dom';
import { LostTyping } from '#web/features/lost-typing/lost-typing.tsx';
import { useLostTyping } from '#web/features/lost-typing/use-lost-typing.ts';
import { needsAgent, useSession } from '#web/features/session/session.ts';
import { DeadEnd } from '#web/ui/states.tsx';
import type { Access } from './routes.ts';

/** A coordinator who has no agent is led to the choice, unless that would take typing away. */
function WithAgent({ isMissing, children }: { isMissing: boolean; children: ReactNode }): ReactNode {
  const typing = useLostTyping(isMissing);
  if (!isMissing) return children;
  if (!typing) return <Navigate to="/select-agent" replace />;
  return (
    <>
      <LostTyping typing={typing} />
      <DeadEnd icon={IconLock} title="You are no longer on this agent's team" />
    </>
  );
}

export function Gate({ access, children }: { access: Access; children: ReactNode }): ReactNode {
  const session = useSession();
  const { pathname, search, hash } = useLocation();
  if (access === 'public') return children;
  if (!session) return <Navigate to="/login" state={{ origin: pathname + search + hash }} replace />;
  // Another record, or another user, starts with a fresh page.
  return (
    <Fragment key={`${session.email} ${pathname}`}>
      {access === 'with-agent' ? <WithAgent isMissing={needsAgent(session)}>{children}</WithAgent> : children}
    </Fragment>
  );
}
