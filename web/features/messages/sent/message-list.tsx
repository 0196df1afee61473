import { Button } from '@mantine/core';
import { IconMail } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import type { ContractRecord } from '#domain/contracts/record.ts';
import { displayNames } from '#domain/identity/display-name.ts';
import { PagedList } from '#web/shared/api/paged-list.tsx';
import { useWriteMessage } from '#web/shared/contract/write-message.ts';
import { Panel } from '#web/shared/ui/panel.tsx';
import { Empty } from '#web/shared/ui/states.tsx';
import { useMessagesInfiniteQuery } from '../api.ts';
import { MessageEntry } from './message-entry.tsx';
import classes from './sent.module.css';
import { DELAY_POLLING } from './status.ts';

/** A contract's messages, newest first, with what became of each reader's copy. */
export function MessageList({ contract }: { contract: ContractRecord }): ReactNode {
  const { contract_id } = contract;
  const write = useWriteMessage();
  const [isWaiting, setWaiting] = useState(false);
  const query = useMessagesInfiniteQuery({ contract_id }, isWaiting ? DELAY_POLLING : {});
  const hasQueued = (query.currentData?.pages ?? [])
    .flatMap(({ Items }) => Items)
    .some(({ readers }) => readers.some(({ status }) => status === 'queued'));
  if (hasQueued !== isWaiting) setWaiting(hasQueued);

  const empty = (
    <Empty
      icon={IconMail}
      title="No messages yet"
      action={
        contract.rights.includes('edit') && (
          <Button onClick={() => write?.({ contract_id })}>Write a message</Button>
        )
      }
    >
      What the team writes from this file is kept here, with what became of it. Replies go to the sender's own
      inbox.
    </Empty>
  );
  return (
    <PagedList query={query} empty={empty}>
      {(messages) => {
        const nameOf = displayNames(messages.map(({ sender }) => sender));
        return (
          <Panel title="Messages" aside="Replies go to the sender's own inbox" flush>
            <ol className={classes.messages} aria-label="Messages">
              {messages.map((message) => (
                <MessageEntry
                  key={message.message_id}
                  contract={contract}
                  message={message}
                  sender={nameOf(message.sender.email)}
                />
              ))}
            </ol>
          </Panel>
        );
      }}
    </PagedList>
  );
}
