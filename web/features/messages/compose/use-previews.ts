import { useDebouncedValue } from '@mantine/hooks';
import { skipToken } from '@reduxjs/toolkit/query';
import type { MessagePreview } from '#command-api/messages/written/schemas.ts';
import type { ContractRecord } from '#domain/contracts/record.ts';
import { type MessageInput, messageInput, THE_AGENT } from '#domain/messages/input.ts';
import { failureOf } from '#web/shared/api/failure.ts';
import { useMessagePreviewQuery } from '../api.ts';

const PAUSE_MS = 250;

/** A message to everyone. Its preview says who cannot be written to or mailed, and why. */
export function toEveryone({ contract_id, people }: ContractRecord): MessageInput {
  const person_ids = [...people.map(({ person_id }) => person_id), THE_AGENT];
  return { contract_id, person_ids, subject: '…', body: '…' };
}

export interface LivePreview {
  /** The last that came, so that the preview does not flicker while the user types. */
  preview: MessagePreview | undefined;
  problem: string | undefined;
  retry(): void;
}

export function useLivePreview(message: MessageInput): LivePreview {
  const { subject, body } = message;
  const filled = { ...message, subject: subject.trim() || '(No subject)', body: body.trim() || '…' };
  const [json] = useDebouncedValue(JSON.stringify(filled), PAUSE_MS);
  const parsed = messageInput.safeParse(JSON.parse(json));
  const { data, error, refetch } = useMessagePreviewQuery(parsed.data ?? skipToken);
  const hasReaders = message.person_ids.length > 0;
  const invalid = parsed.error?.issues.find(({ path }) => path[0] !== 'person_ids');
  return {
    preview: hasReaders && parsed.success && !error ? data : undefined,
    problem: invalid?.message ?? (error && hasReaders ? failureOf(error).message : undefined),
    retry: () => void (parsed.success && refetch()),
  };
}
