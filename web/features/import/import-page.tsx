import { IconLock } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { Page } from '#web/ui/page.tsx';
import { DeadEnd } from '#web/ui/states.tsx';
import { DASHBOARD } from '../contracts/paths.ts';
import { useLoggedIn, worksOnContracts } from '../session/session.ts';
import { useAccess } from '../subscriptions/access.ts';
import { SubscriptionRequired } from '../subscriptions/not-subscribed.tsx';
import type { Source } from './choices.ts';
import { FileImport } from './file-import.tsx';
import { SourcePicker } from './source-picker.tsx';

export function ImportPage(): ReactNode {
  const session = useLoggedIn();
  const access = useAccess();
  const [pasted, setPasted] = useState('');
  const [source, setSource] = useState<Source>();

  if (!worksOnContracts(session)) {
    return (
      <DeadEnd icon={IconLock} title="Your agent imports contracts">
        To import them yourself, log in as an Agent or a Transaction Coordinator.
      </DeadEnd>
    );
  }
  if (access?.allowed === false && !source) return <SubscriptionRequired />;
  return (
    <Page
      title="Import Contracts"
      lead={
        source
          ? (source.name ?? 'Pasted cells')
          : 'You see how every row is read before anything is stored, and nobody is e-mailed.'
      }
      back={DASHBOARD}
    >
      {source ? (
        <FileImport source={source} onLeave={() => setSource(undefined)} />
      ) : (
        <SourcePicker pasted={pasted} onPaste={setPasted} onPick={setSource} />
      )}
    </Page>
  );
}
