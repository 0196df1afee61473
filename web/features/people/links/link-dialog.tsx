import { Button, TextInput } from '@mantine/core';
import { useClipboard } from '@mantine/hooks';
import { type ReactNode, useState } from 'react';
import type { LinkState } from '#command-api/people/links/schemas.ts';
import type { CalendarDate } from '#domain/calendar/dates.ts';
import { formatDate } from '#domain/calendar/format.ts';
import type { PersonRecord } from '#domain/contracts/person-record.ts';
import { DAYS_AFTER_END } from '#domain/people/links/client-link.ts';
import { failureOf } from '#web/shared/api/failure.ts';
import { useIdempotency } from '#web/shared/api/idempotency.ts';
import { Dialog } from '#web/shared/ui/dialog.tsx';
import { Notice } from '#web/shared/ui/notice.tsx';
import { nameOf } from '../wording.ts';
import { type LinkAction, useLinkActionMutation } from './api.ts';
import { Invited } from './invited.tsx';

interface LinkDialogProps {
  contractId: string;
  person: PersonRecord;
  link: LinkState | undefined;
  lastDay: CalendarDate | undefined;
  onClose(): void;
}

export function LinkDialog({ contractId, person, link, lastDay, onClose }: LinkDialogProps): ReactNode {
  const [send, { data, error, isLoading, isSuccess, originalArgs }] = useLinkActionMutation();
  const keyed = useIdempotency();
  // Part of the idempotency key, so that repeating a request that succeeded, such as an invitation, sends a new one.
  const [stored, setStored] = useState(0);
  const clipboard = useClipboard({ timeout: 60_000 });
  const action = originalArgs?.action;
  const done = isSuccess ? action : undefined;

  async function act(wanted: LinkAction): Promise<void> {
    // Safari allows copying only during the click, not after a request. A second click copies the fetched link.
    const isRetry = wanted === 'copy' && clipboard.error && data?.url;
    clipboard.reset();
    if (isRetry) return clipboard.copy(data.url);
    const body = { contract_id: contractId, person_id: person.person_id };
    const outcome = await send({ action: wanted, body, key: keyed([stored, wanted]).key });
    if (outcome.error) return;
    setStored(stored + 1);
    if (wanted === 'copy') clipboard.copy(outcome.data.url);
  }

  const button = (wanted: LinkAction, label: string, variant = 'default'): ReactNode => (
    <Button variant={variant} loading={isLoading && action === wanted} onClick={() => act(wanted)}>
      {label}
    </Button>
  );

  return (
    <Dialog
      title={`Link for ${nameOf(person)}`}
      onClose={onClose}
      buttons={
        <>
          {link?.status === 'active' && button('revoke', 'Revoke')}
          {button('copy', 'Copy link')}
          {person.email && button('invite', link?.invitation ? 'Send again' : 'Send invitation', 'filled')}
        </>
      }
    >
      <p>
        It opens their own read-only page, with no account: the countdown, their next step, the timeline, whom
        to call and the documents that they may see. Whoever has it can open it, so give it to them alone. It
        ends {DAYS_AFTER_END} days after closing{lastDay && `, now ${formatDate(lastDay)}`}. If anyone who
        copied or sent it leaves the contract, it is replaced
        {person.email && ' and the new one is mailed to them'}.
      </p>
      {person.email && <p>An invitation is a message from you, in the words of the Invitation template.</p>}
      {data?.url && (
        <>
          <TextInput
            label="Their link"
            value={data.url}
            readOnly
            onFocus={({ currentTarget }) => currentTarget.select()}
          />
          <a href={data.url} target="_blank" rel="noreferrer">
            See what they see
          </a>
        </>
      )}
      {clipboard.copied && <Notice kind="success">The link is copied.</Notice>}
      {clipboard.error && (
        <Notice kind="info">It was not copied. Press Copy link again, or select it above.</Notice>
      )}
      {done === 'invite' && <Invited to={[person.email ?? '']} />}
      {link?.status === 'revoked' && !data?.url && (
        <Notice kind="info">
          Their link is revoked, and the daily e-mail carries none. Copying or sending makes a new one.
          {person.email && ' They can still log in while they are on the contract.'}
        </Notice>
      )}
      {link?.invitation?.error && (
        <Notice kind="warning">The last invitation was not delivered: {link.invitation.error}</Notice>
      )}
      {error && <Notice kind="error">{failureOf(error).message}</Notice>}
    </Dialog>
  );
}
