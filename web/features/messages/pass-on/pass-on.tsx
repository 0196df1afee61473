import { Button, Textarea, TextInput } from '@mantine/core';
import { IconCopy, IconMailForward } from '@tabler/icons-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { Copied } from '#command-api/messages/written/schemas.ts';
import type { MessageInput } from '#domain/messages/input.ts';
import { describeWriteFailure, failureOf } from '#web/shared/api/failure.ts';
import { useIdempotency } from '#web/shared/api/idempotency.ts';
import { Notice } from '#web/shared/ui/notice.tsx';
import { useCopyMessageMutation } from '../api.ts';
import { calledOf } from '../preview/problems.ts';
import { mailtoOf } from './mailto.ts';
import classes from './pass-on.module.css';

type Way = 'copy' | 'open';

interface Passed {
  request: string;
  way: Way;
  copy: Copied;
  isOnClipboard: boolean;
}

/** Plain HTTP has no clipboard, and Safari refuses it once the click has waited for an answer. */
async function toClipboard(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

function Outcome({ passed, hasDocuments }: { passed: Passed; hasDocuments: boolean }): ReactNode {
  const { way, copy, isOnClipboard } = passed;
  const { url, hasText } = mailtoOf(copy);
  const link = useRef<HTMLAnchorElement>(null);
  useEffect(() => {
    if (passed.way === 'open') link.current?.click();
  }, [passed]);
  const isWhole = way === 'open' && hasText;
  const select = ({ currentTarget }: { currentTarget: { select(): void } }): void => currentTarget.select();
  return (
    <>
      <Notice kind={isWhole || isOnClipboard ? 'success' : 'info'}>
        {way === 'open' && (
          <>
            Send it from{' '}
            <a ref={link} href={url} target="_blank" rel="noreferrer">
              your mail program
            </a>
            . {!hasText && 'The text is too long to be filled in there. '}
          </>
        )}
        {!isWhole &&
          (isOnClipboard
            ? 'The text is copied: paste it into your e-mail.'
            : 'Your browser did not copy the text. Press Copy, or select it below.')}
        {hasDocuments && ' Add the documents by hand.'}
      </Notice>
      {way === 'copy' && <TextInput label="Subject to copy" value={copy.subject} readOnly onFocus={select} />}
      {!isWhole && !isOnClipboard && (
        <Textarea
          label="Text to copy"
          value={copy.text}
          styles={{ input: { maxHeight: '10rem' } }}
          readOnly
          onFocus={select}
        />
      )}
    </>
  );
}

interface PassOnProps {
  /** Its `person_ids` are ignored. */
  message: MessageInput;
  reader: { person_id: string; name: string | null; email: string | null };
  /** These are the screen's main actions, as when the server cannot send e-mail. */
  isMain?: boolean;
  /** Called before the server is asked. False stops there. */
  check?(): boolean;
  onPassed?(): void;
}

/** Hands one reader's copy to the sender, to send by their own means. History records that once for each text. */
export function PassOn({ message, reader, isMain, check, onPassed }: PassOnProps): ReactNode {
  const [fetchCopy, { error, originalArgs }] = useCopyMessageMutation();
  const keyed = useIdempotency();
  const [waitingFor, setWaitingFor] = useState<Way>();
  const [last, setLast] = useState<Passed>();
  const { document_ids = [], ...text } = message;
  const body = { ...text, person_ids: [reader.person_id] };
  const request = JSON.stringify([body, reader.email]);
  const passed = last?.request === request ? last : undefined;
  const name = calledOf(reader);

  async function pass(way: Way): Promise<void> {
    if (waitingFor || check?.() === false) return;
    const { key } = keyed(request);
    setWaitingFor(way);
    // After a refusal by the clipboard, the text at hand is copied within the click itself.
    const isRetry = passed && way === 'copy' && !passed.isOnClipboard;
    const copy = isRetry ? passed.copy : (await fetchCopy({ body, key })).data;
    if (copy) {
      const isOnClipboard = (way === 'copy' || !mailtoOf(copy).hasText) && (await toClipboard(copy.text));
      setLast({ request, way, copy, isOnClipboard });
      onPassed?.();
    }
    setWaitingFor(undefined);
  }

  const isRefused = error && JSON.stringify(originalArgs?.body) === JSON.stringify(body);
  return (
    <fieldset className={classes.passOn} aria-label={`Send it yourself to ${name}`}>
      <div className={classes.row}>
        <p>
          {name} {reader.name && <small>{reader.email}</small>}
        </p>
        <Button
          size="xs"
          variant="default"
          leftSection={<IconCopy size={14} aria-hidden />}
          aria-busy={waitingFor === 'copy'}
          onClick={() => pass('copy')}
        >
          Copy
        </Button>
        <Button
          size="xs"
          variant={isMain ? 'filled' : 'default'}
          leftSection={<IconMailForward size={14} aria-hidden />}
          aria-busy={waitingFor === 'open'}
          onClick={() => pass('open')}
        >
          Open in my mail program
        </Button>
      </div>
      {isRefused ? (
        <Notice kind="error">{describeWriteFailure(failureOf(error))}</Notice>
      ) : (
        passed && <Outcome passed={passed} hasDocuments={document_ids.length > 0} />
      )}
    </fieldset>
  );
}
