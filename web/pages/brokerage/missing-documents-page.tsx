import type { ReactNode } from 'react';
import { BrokersOnly } from '#web/features/brokerages/brokerage-gate.tsx';
import { LackingFiles } from '#web/features/brokerages/lacking-files.tsx';
import { NoChecklistNotice } from '#web/features/reviews/office/no-checklist-notice.tsx';

export function MissingDocumentsPage(): ReactNode {
  return (
    <BrokersOnly>
      {(brokerage) => (
        <LackingFiles brokerage={brokerage}>
          <NoChecklistNotice />
        </LackingFiles>
      )}
    </BrokersOnly>
  );
}
