import type { ReactNode } from 'react';
import type { ReminderRecipient } from '#command-api/reminders/schemas.ts';
import { Notice } from '#web/ui/notice.tsx';
import { useContractRemindersQuery } from './api.ts';

const TROUBLES: Partial<Record<ReminderRecipient['status'], string>> = {
  'not-me': 'says that this contract is not theirs. Please check the e-mail address.',
  stopped: 'has stopped the daily e-mail for this contract.',
  unsubscribed: 'has unsubscribed from the daily e-mail.',
  'held-back':
    'gets the daily e-mail from a later day, since the limit of new addresses for today was reached.',
};

function troubleOf({ status, failure }: ReminderRecipient): string | undefined {
  if (status === 'on' && failure) return `did not get the latest e-mail: ${failure.reason}`;
  return TROUBLES[status];
}

/** Tells the team whom the reminders do not reach, so that nobody counts on them in vain. */
export function UnreachedPeople({ contractId }: { contractId: string }): ReactNode {
  const { currentData } = useContractRemindersQuery(contractId);
  const unreached = currentData?.recipients.filter(troubleOf) ?? [];
  if (unreached.length === 0) return null;
  return (
    <div className="no-print">
      <Notice kind="warning">
        {unreached.map((person) => (
          <p key={`${person.role} ${person.email}`}>
            <strong>{person.email}</strong> ({person.role}) {troubleOf(person)}
          </p>
        ))}
      </Notice>
    </div>
  );
}
