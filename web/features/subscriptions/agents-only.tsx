import { IconUsers } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { DeadEnd } from '#web/ui/states.tsx';
import { useLoggedIn } from '../session/session.ts';

/** A coordinator who paid here would buy a plan for themselves, and their agent would stay lapsed. */
export function AgentsOnly({ children }: { children: ReactNode }): ReactNode {
  const { role, agentEmail } = useLoggedIn();
  if (role === 'Agent') return children;
  return (
    <DeadEnd icon={IconUsers} title="Only agents subscribe">
      {role === 'Transaction Coordinator'
        ? `You are covered by your agent's plan. To start or change it, please ask ${agentEmail ?? 'them'}.`
        : 'Buyers and sellers need no subscription.'}
    </DeadEnd>
  );
}
