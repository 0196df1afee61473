import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { Panel } from '#web/shared/ui/panel.tsx';

export function ProgramsLinkPanel(): ReactNode {
  return (
    <Panel title="Other Programs">
      <p>Connect a CRM or your accounting without giving it your password, and see what is connected now.</p>
      <p>
        <Link to="/programs">Keys and webhooks</Link>
      </p>
    </Panel>
  );
}
