import type { ReactNode } from 'react';
import { Notice } from '#web/ui/notice.tsx';
import { useMailStatusQuery } from '../reminders/api.ts';
import { configApi } from '../server/config.ts';

export function CodeWhereabouts(): ReactNode {
  const { data } = useMailStatusQuery();
  // A Cognito user pool sends its codes itself.
  const builtIn = configApi.useConfigQuery().data?.identity.endpoint.endsWith('/identity/');
  if (data?.delivery !== 'files' || !builtIn) return null;
  return (
    <Notice kind="warning">
      This server does not send e-mail yet, so your code is in its local mailbox. Open the mailbox link that
      the server printed when it started, or ask whoever runs it.
    </Notice>
  );
}
