import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import type { ReminderRecipient } from '#command-api/messages/schemas.ts';
import type { PersonRecord } from '#domain/contracts/person-record.ts';
import type { ContractRecord } from '#domain/contracts/record.ts';
import { tabPath } from '#web/shared/contract/paths.ts';
import { Notice } from '#web/shared/ui/notice.tsx';
import { NoticeLine } from '#web/shared/ui/notice-line.tsx';
import { QuietButton } from '#web/shared/ui/quiet-button.tsx';
import { useContractRemindersQuery } from './api.ts';
import { useLinksQuery } from './links/api.ts';
import { Readmit } from './readmit.tsx';
import { nameOf } from './wording.ts';

const TROUBLES: Partial<Record<ReminderRecipient['status'], string>> = {
  'not-me': 'said that this contract is not theirs, and gets no e-mail about it until they undo that.',
  stopped: 'has stopped the daily e-mail and messages for this contract.',
  unsubscribed: 'has unsubscribed from the daily e-mail and messages.',
  'held-back':
    'gets the daily e-mail from a later day, since the limit of new addresses for today was reached.',
};

function troubleOf({ status, failure, shut_out }: ReminderRecipient): string | undefined {
  if (shut_out?.retracted)
    return 'said that this contract is not theirs, and then that it is. They have no access until you let them back in.';
  if (shut_out)
    return 'says that this contract is not theirs, and has lost access to it. Please check the e-mail address.';
  if (status === 'on' && failure) return `did not get the latest e-mail: ${failure.reason}`;
  return TROUBLES[status];
}

function useUnreached(contract: ContractRecord): {
  unreached: ReminderRecipient[];
  linkless: PersonRecord[];
} {
  const { contract_id: contractId } = contract;
  const mayEdit = contract.rights.includes('edit');
  const { currentData } = useContractRemindersQuery(contractId);
  const links = useLinksQuery(contractId, { skip: !mayEdit }).currentData?.links ?? [];
  const unreached = currentData?.recipients.filter(troubleOf) ?? [];
  const linkless = contract.people.filter((person) =>
    links.some((link) => link.person_id === person.person_id && link.needs_passing_on),
  );
  return { unreached, linkless };
}

/** One line for the Timeline, which leads to the particulars. */
export function UnreachedCount({ contract }: { contract: ContractRecord }): ReactNode {
  const { unreached, linkless } = useUnreached(contract);
  const { size } = new Set([
    ...unreached.map(({ email }) => email),
    ...linkless.map(({ email, person_id }) => email ?? person_id),
  ]);
  if (size === 0) return null;
  return (
    <NoticeLine
      action={
        <QuietButton component={Link} to={tabPath(contract, 'people')}>
          See why
        </QuietButton>
      }
    >
      {size === 1 ? '1 person is' : `${size} people are`} not getting this contract's e-mail or their link.
    </NoticeLine>
  );
}

/** Tells the team which people are not getting their reminders or their link. */
export function UnreachedPeople({ contract }: { contract: ContractRecord }): ReactNode {
  const { contract_id: contractId } = contract;
  const mayEdit = contract.rights.includes('edit');
  const { unreached, linkless } = useUnreached(contract);
  if (unreached.length + linkless.length === 0) return null;
  return (
    <div className="no-print">
      <Notice kind="warning">
        {unreached.map((person) => (
          <div key={`${person.role} ${person.email}`}>
            <p>
              <strong>{person.email}</strong> ({person.role}) {troubleOf(person)}
            </p>
            {person.shut_out && mayEdit && <Readmit contractId={contractId} email={person.email} />}
          </div>
        ))}
        {linkless.map((person) => (
          <p key={person.person_id}>
            <strong>{nameOf(person)}</strong> has a new link that could not be mailed, and the old one has
            ended. Please copy it with Link and pass it on.
          </p>
        ))}
      </Notice>
    </div>
  );
}
