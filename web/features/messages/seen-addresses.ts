import type { MessageInput } from '#domain/messages/input.ts';

/** The addresses on the screen. The server refuses the message if one has changed meanwhile. */
export const seenAddresses = (
  readers: readonly { person_id: string; email: string | null }[],
): NonNullable<MessageInput['addresses']> =>
  readers.flatMap(({ person_id, email }) => (email ? { person_id, email } : []));
