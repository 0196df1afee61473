import type { ReactNode } from 'react';
import { Page } from '#web/shared/ui/page.tsx';

export function ProgramsPage(): ReactNode {
  return (
    <Page
      title="Keys and webhooks"
      lead="Let another program, such as a CRM, work with your contracts."
      narrow
    >
      {null}
    </Page>
  );
}
