import { useRef, useState } from 'react';
import { type MessageInput, messageInput } from '#domain/messages/input.ts';
import { describeWriteFailure, failureOf, isEarlierTryStored } from '#web/shared/api/failure.ts';
import { newId } from '#web/shared/api/idempotency.ts';
import { useSendMessageMutation } from '../api.ts';
import { BLANK_BODY } from './begin.ts';
import type { Writing } from './use-unsent.ts';

const SENT_AFTER_ALL =
  'Your earlier try was sent after all, as it stood then. If you send now, this goes as a second message.';

export interface Refusal {
  message: string;
  /** By field. */
  fields: Record<string, string>;
}

export interface Sending {
  isSending: boolean;
  /** Why the message, as it stands, was not sent. */
  refusal: Refusal | undefined;
  /** A daily limit stopped it, so it can only be passed on by hand. */
  isLimited: boolean;
  /** Whether it is complete. If not, `refusal` says what it lacks. */
  check(): boolean;
  /** Resolves to whether it was sent. */
  send(to: Pick<MessageInput, 'person_ids' | 'addresses'>): Promise<boolean>;
}

function whatIsMissing(message: MessageInput): Refusal | undefined {
  const isBlank = message.body.trim() === BLANK_BODY.trim();
  const issues = messageInput.safeParse(isBlank ? { ...message, body: '' } : message).error?.issues ?? [];
  const fields = Object.fromEntries(issues.toReversed().map(({ path, message }) => [path[0], message]));
  return issues[0] && { message: issues[0].message, fields };
}

/** One key serves every try, even if the text changes between them, so at most one of them is sent. */
export function useSending({ unsent: { message, key }, change }: Writing): Sending {
  const [sendMessage, { isLoading }] = useSendMessageMutation();
  const [refused, setRefused] = useState<{ about: MessageInput; refusal: Refusal }>();
  const [isLimited, setLimited] = useState(false);
  const isBusy = useRef(false);
  const refuse = (refusal: Refusal | undefined): void => setRefused(refusal && { about: message, refusal });

  function check(): boolean {
    const missing = whatIsMissing(message);
    refuse(missing);
    return !missing;
  }

  async function send(to: Pick<MessageInput, 'person_ids' | 'addresses'>): Promise<boolean> {
    if (isBusy.current || !check()) return false;
    isBusy.current = true;
    change({}, { isTried: true });
    const { error } = await sendMessage({ body: { ...message, ...to }, key });
    isBusy.current = false;
    if (!error) return true;
    const failure = failureOf(error);
    if (failure.status === 429) setLimited(true);
    if (isEarlierTryStored(failure)) change({ draft_id: null }, { key: newId() });
    refuse({
      message: isEarlierTryStored(failure) ? SENT_AFTER_ALL : describeWriteFailure(failure),
      fields: failure.status === 400 ? failure.fields : {},
    });
    return false;
  }

  const wordsOf = ({ draft_id: _, ...rest }: MessageInput): string => JSON.stringify(rest);
  const isCurrent = refused && wordsOf(refused.about) === wordsOf(message);
  return { isSending: isLoading, refusal: isCurrent ? refused.refusal : undefined, isLimited, check, send };
}
