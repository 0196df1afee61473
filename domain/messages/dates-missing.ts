import { hasDatesToCome } from '../contracts/dates-needed.ts';
import { fieldNamesIn, type Text } from './merge/fill.ts';
import type { MessageScene, Reader } from './readers.ts';

const LISTS_OF_DATES = ['timeline', 'deadlines', 'next_steps', 'reader_steps'];

/** A list of dates leaves out those that the team has yet to enter. */
export function datesMissingFrom(
  { contract }: MessageScene,
  text: Text,
  readers: readonly Reader[],
): string | null {
  return fieldNamesIn(text).some((name) => LISTS_OF_DATES.includes(name)) &&
    readers.some(({ relation }) => hasDatesToCome(contract, relation))
    ? 'It lacks dates that are still needed from the signed contract'
    : null;
}
