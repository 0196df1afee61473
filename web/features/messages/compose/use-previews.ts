import { useDebouncedValue } from '@mantine/hooks';
import { skipToken } from '@reduxjs/toolkit/query';
import type { MessagePreview } from '#command-api/messages/written/schemas.ts';
import type { ContractRecord } from '#domain/contracts/record.ts';
import { type MessageInput, messageInput, THE_AGENT } from '#domain/messages/input.ts';
import { failureOf } from '#web/shared/api/failure.ts';
import { useMessagePreviewQuery } from '../api.ts';
import type { PreviewReader } from '../preview/problems.ts';

const PAUSE_MS = 250;

/** Everyone on the contract, with why they cannot be written to or mailed. Only a preview says that. */
export function useRoster({ contract_id, people }: ContractRecord): PreviewReader[] {
  const person_ids = [THE_AGENT, ...people.map(({ person_id }) => person_id)];
  return useMessagePreviewQuery({ contract_id, person_ids, subject: '…', body: '…' }).data?.readers ?? [];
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
