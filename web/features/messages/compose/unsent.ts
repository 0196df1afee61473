import type { MessageInput } from '#domain/messages/input.ts';
import type { Text } from '#domain/messages/merge/fill.ts';
import type { MessageStart } from '#web/shared/contract/write-message.ts';

/** A message that is being written. */
export interface Unsent {
  start: MessageStart;
  message: MessageInput & { document_ids: string[] };
  /** The text as the composer or a template last set it. Any difference was typed. */
  given: Text;
  /** Someone chose the readers, so a template leaves them alone. */
  hasOwnReaders: boolean;
  /** It is kept with the text, so that a retry sends nothing twice even after a reload. */
  key: string;
  /** It may have been sent although no answer said so. */
  isTried: boolean;
}

const prefixOf = (user: string, contractId: string): string => `unsent ${user} ${contractId} `;

/** Each way into the composer has a place of its own, so writing to one person never overwrites what is begun for another. */
export function placeOf(start: MessageStart): string {
  const { draft_id, person_ids, colleague, step_id, template_id, subject, body } = start;
  return draft_id ?? JSON.stringify([person_ids, colleague, step_id, template_id, subject, body]);
}

const nameOf = (user: string, start: MessageStart): string =>
  prefixOf(user, start.contract_id) + placeOf(start);

/** What a user has begun on a contract. It outlasts the dialog and a reload, but not the tab or a logout. */
export const unsentOn = (user: string, contractId: string): Unsent[] =>
  Object.keys(sessionStorage)
    .filter((name) => name.startsWith(prefixOf(user, contractId)))
    .map((name) => JSON.parse(sessionStorage.getItem(name) ?? ''));

export const keepUnsent = (user: string, unsent: Unsent): void =>
  sessionStorage.setItem(nameOf(user, unsent.start), JSON.stringify(unsent));

export const forgetUnsent = (user: string, start: MessageStart): void =>
  sessionStorage.removeItem(nameOf(user, start));
