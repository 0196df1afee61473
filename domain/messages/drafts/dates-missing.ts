import { datesNeeded } from '../../contracts/dates-needed.ts';
import { audiencesOf } from '../../contracts/rights.ts';
import { fieldNamesIn, type Text } from '../merge/fill.ts';
import type { MessageScene, Reader } from '../readers.ts';

const LISTS_OF_DATES = ['timeline', 'deadlines', 'next_steps', 'reader_steps'];
const LIST = new Intl.ListFormat('en-US');

/** A list of dates leaves out those that the team has yet to enter, and its reader cannot tell. */
export function datesMissingFrom(
  { contract }: MessageScene,
  text: Text,
  readers: readonly Reader[],
): string | null {
  if (!fieldNamesIn(text).some((name) => LISTS_OF_DATES.includes(name))) return null;
  const seen = readers.flatMap(({ relation }) => audiencesOf(relation, contract.side));
  const hidden = contract.needed.filter(({ audience }) => !seen.includes(audience)).map(({ id }) => id);
  const titles = datesNeeded(contract).flatMap(({ step_id, title }) =>
    hidden.includes(step_id) ? [] : `“${title}”`,
  );
  return titles.length > 0 ? `Its dates leave out ${LIST.format(titles)}, still to be entered` : null;
}
