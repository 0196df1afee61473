import { useSearchParams } from 'react-router-dom';

export type Filters<Name extends string> = { [Key in Name]?: string | undefined };

export const toSearch = (filters: Filters<string>): string =>
  new URLSearchParams(
    Object.entries(filters).flatMap(([name, value]) => (value ? [[name, value]] : [])),
  ).toString();

/** Filters that live in the address, so that a view can be bookmarked, sent on and gone back to. */
export function useUrlFilters<Name extends string>(
  names: readonly Name[],
): [Filters<Name>, (changes: Filters<Name>) => void] {
  const [params, setParams] = useSearchParams();
  const read = (from: URLSearchParams): Filters<Name> =>
    Object.fromEntries(names.map((name) => [name, from.get(name) || undefined])) as Filters<Name>;
  // The address itself is newer than `params` when two changes follow each other closely.
  const change = (changes: Filters<Name>): void =>
    setParams(toSearch({ ...read(new URLSearchParams(window.location.search)), ...changes }), {
      replace: true,
      preventScrollReset: true,
    });
  return [read(params), change];
}
