import type { ReactNode } from 'react';
import { useLocation } from 'react-router-dom';
import { FilingPanel } from '#web/features/brokerages/filing-panel.tsx';
import { AmendmentList } from '#web/features/contracts/amendments/amendment-list.tsx';
import { DeleteLink } from '#web/features/contracts/details/actions.tsx';
import { DrawnTimeline } from '#web/features/contracts/details/drawn-timeline/drawn-timeline.tsx';
import { FileFacts } from '#web/features/contracts/details/file-facts.tsx';
import { FinishFile } from '#web/features/contracts/details/finish-file.tsx';
import type { ContractNow } from '#web/features/contracts/details/step-state.ts';
import { ZoneOffer } from '#web/features/contracts/details/zone-offer.tsx';
import { Attached } from '#web/features/documents/attached.tsx';
import { ClientRemindersOff } from '#web/features/messages/client-reminders-off.tsx';
import { IntroductionsOffer } from '#web/features/messages/drafts/introductions-offer.tsx';
import { UnreachedCount } from '#web/features/people/unreached-people.tsx';
import { DatesNotice } from '#web/features/plans/changing/dates-notice.tsx';
import { Standing } from '#web/features/reviews/file/standing.tsx';
import { isDeleted } from '#web/shared/contract/contract-gate.tsx';
import { Steps } from '../steps.tsx';
import classes from './timeline-tab.module.css';

/** Each is a line or two, so that all of them together leave the next step on the first screen. */
function Notices({ contract }: Pick<ContractNow, 'contract'>): ReactNode {
  const isNew = useLocation().state?.created === true;
  const isOpen = contract.rights.includes('edit') && contract.contract_status === 'Pending';
  return (
    <div className={classes.notices}>
      {isNew && <IntroductionsOffer contract={contract} isNew />}
      <DatesNotice contract={contract} />
      {isOpen &&
        (contract.closed_on ? <FinishFile contract={contract} /> : <ZoneOffer contract={contract} />)}
      <ClientRemindersOff contract={contract} />
      <UnreachedCount contract={contract} />
    </div>
  );
}

export function TimelineTab({ contract, now }: ContractNow): ReactNode {
  const isTeam = contract.rights.includes('internal');
  // A broker comes to review the file, and the team to work on its steps.
  const isReviewer = !contract.rights.includes('edit') && contract.rights.includes('supervise');
  const drawing = <DrawnTimeline contract={contract} now={now} />;
  const filing = (
    <FilingPanel contract={contract}>
      <Standing contract={contract} />
    </FilingPanel>
  );
  return (
    <>
      {isTeam && !isDeleted(contract) && <Notices contract={contract} />}
      {!isTeam && drawing}
      {isReviewer && filing}
      <Steps contract={contract} now={now} />
      {isTeam && drawing}
      <AmendmentList
        contract={contract}
        underTitle={({ amendment_id }) => <Attached amendment_id={amendment_id} />}
      />
      {!isReviewer && filing}
      <FileFacts contract={contract} />
      <DeleteLink contract={contract} />
    </>
  );
}
