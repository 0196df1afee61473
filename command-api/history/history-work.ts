import type { HistoryEntry } from '#domain/history/entry.ts';
import { filterHistory, type HistoryFilter } from '#domain/history/filter.ts';
import { comparePlaces, type Place, placeOf } from '#domain/history/history.ts';
import { type Page, type PageRequest, pageOf } from '#projections/page.ts';
import type { InputOf, ResultOf, Threads } from '../heavy-work.ts';
import { contractOfHistory, renderExport } from './exports/render-export.ts';
import { checkHistory, entriesOf, type History } from './streams.ts';

function pageOfHistory(request: History & HistoryFilter & PageRequest<Place>): Page<HistoryEntry, Place> {
  const { cursor, limit } = request;
  const entries = filterHistory(entriesOf(request), request);
  const rest = cursor ? entries.filter((entry) => comparePlaces(placeOf(entry), cursor) > 0) : entries;
  return pageOf(rest, limit, placeOf);
}

/** The addresses of those who have acted, or been acted for. */
function actorsOfHistory(history: History): string[] {
  const entries = entriesOf(history);
  return [
    ...new Set(entries.flatMap(({ actor, acting_for }) => [actor.email ?? [], acting_for ?? []].flat())),
  ];
}

const READINGS = { pageOfHistory, actorsOfHistory, checkHistory, contractOfHistory };

export const HISTORY_WORK = { ...READINGS, renderExport };

/** Up to this many events take a few milliseconds. */
const SHORT_HISTORY = 100;

/** A long history goes to a thread. A short one is read at once, so that an ordinary page never waits for a free one. */
export async function workOnHistory<Name extends keyof typeof READINGS>(
  threads: Threads,
  account: string,
  name: Name,
  input: InputOf<Name>,
): Promise<ResultOf<Name>> {
  const { contract, activity } = input.streams;
  if (contract.events.length + activity.events.length > SHORT_HISTORY)
    return threads.run(account, name, input);
  return READINGS[name](input as InputOf<'pageOfHistory'>) as ResultOf<Name>;
}
