import { useDebouncedValue } from '@mantine/hooks';
import { skipToken } from '@reduxjs/toolkit/query';
import { type ReactNode, useState } from 'react';
import type { MessagePreview } from '#command-api/messages/written/schemas.ts';
import type { MessageInput } from '#domain/messages/input.ts';
import { failureOf } from '#web/shared/api/failure.ts';
import { Notice } from '#web/shared/ui/notice.tsx';
import { LoadFailure, Loading } from '#web/shared/ui/states.tsx';
import { useMessagePreviewQuery } from '../api.ts';
import { PassOn } from '../pass-on/pass-on.tsx';
import { Preview } from '../preview/preview.tsx';
import { type Draft, useHasMailServer } from './draft.ts';
import classes from './drafts.module.css';

const TYPING_PAUSE_MS = 300;

export interface Reviewed {
  message: MessageInput;
  preview: MessagePreview | undefined;
  problem: string | undefined;
  /** The preview is of this very message, and nothing stops it. */
  isSendable: boolean;
  retry(): void;
}

/** Copying takes a reader off a draft, but their text must stay on show until it has been pasted. */
export function useWhileCopying(latest: Draft): Draft {
  const [opened] = useState(latest);
  return useHasMailServer() === false ? opened : latest;
}

export function useReviewed(message: MessageInput): Reviewed {
  const json = JSON.stringify(message);
  const [settled] = useDebouncedValue(json, TYPING_PAUSE_MS);
  const asked: MessageInput = JSON.parse(settled);
  const isBlank = !asked.subject.trim() || !asked.body.trim() || asked.person_ids.length === 0;
  const { data, currentData, error, refetch } = useMessagePreviewQuery(isBlank ? skipToken : asked);
  const isClean = (preview: MessagePreview): boolean =>
    [preview, ...preview.readers].every(({ problems }) => problems.length === 0);
  return {
    message,
    preview: isBlank ? undefined : data,
    problem: error && failureOf(error).message,
    isSendable: settled === json && !error && currentData !== undefined && isClean(currentData),
    retry: refetch,
  };
}

/** A draft of any kind as each of its readers will see it, and whom it leaves out. */
export function Review({ draft, reviewed }: { draft: Draft; reviewed: Reviewed }): ReactNode {
  const { message, preview, problem, retry } = reviewed;
  const hasMailServer = useHasMailServer();
  const isBlank = !message.subject.trim() || !message.body.trim();
  const leftOut = draft.readers.filter(({ no_mail }) => no_mail);
  return (
    <>
      {[...new Set([draft.caution, preview?.caution])].map(
        (caution) =>
          caution && (
            <Notice key={caution} kind="warning">
              {caution}.
            </Notice>
          ),
      )}
      {leftOut.map((reader) => (
        <Notice key={reader.person_id} kind="info">
          Left out: {reader.no_mail}.
        </Notice>
      ))}
      {hasMailServer === false && preview && (
        <section className={classes.byHand} aria-label="Send it yourself">
          <p>This server does not send e-mail yet. Each reader has a copy of their own for you to send.</p>
          {preview.readers.map((reader) => (
            <PassOn key={reader.person_id} message={message} reader={reader} isMain />
          ))}
        </section>
      )}
      {isBlank && <Notice kind="warning">It needs a subject and a message.</Notice>}
      {problem ? (
        <LoadFailure message={problem} retry={retry} />
      ) : preview ? (
        <Preview preview={preview} />
      ) : (
        !isBlank && message.person_ids.length > 0 && <Loading />
      )}
    </>
  );
}
