import type { Correspondence } from '../../contracts/activity/message.ts';

export interface Attempt {
  draftId: string;
  /** Set from the second attempt on. */
  caution: string | null;
}

/** An occasion has one draft at a time. A message that reached nobody has not dealt with it, so a new draft follows. */
export function attemptAt({ messages }: Correspondence, occasionId: string): Attempt {
  const failures = [...messages.values()].filter(
    ({ draftId, deliveries }) =>
      draftId !== null &&
      occasionIdOf(draftId) === occasionId &&
      deliveries.every(({ status }) => status === 'failed'),
  ).length;
  return failures === 0
    ? { draftId: occasionId, caution: null }
    : { draftId: `${occasionId}#${failures + 1}`, caution: 'The last try to send it failed' };
}

export const occasionIdOf = (draftId: string): string => draftId.replace(/#\d+$/, '');
