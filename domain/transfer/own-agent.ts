import { wordsOf } from './words.ts';

const plainWords = (text: string): string[] =>
  wordsOf(text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase());

/** Every word of `short` is in `full`, whole or as an initial, and one of them whole. */
function shortens(short: readonly string[], full: readonly string[]): boolean {
  const isPart = (word: string): boolean => full.some((each) => each === word || each[0] === word);
  return short.some((word) => full.includes(word)) && short.every(isPart);
}

const MOST_AGENTS_COMPARED = 1000;

const peopleIn = (cell: string): string[][] => cell.split(/[/&;+]| and /i).map(plainWords);

/**
 * Which of a sheet's agents are this person, alone or with a partner: by e-mail, by whole name, or by a part of the
 * name that fits nobody else in the sheet.
 */
export function ownAgentsAmong(named: readonly string[], email: string, name: string | null): string[] {
  const own = plainWords(name ?? '');
  const isWhole = (words: string[]): boolean => own.length > 1 && own.every((word) => words.includes(word));
  const others = named
    .slice(0, MOST_AGENTS_COMPARED)
    .flatMap(peopleIn)
    .filter((words) => !isWhole(words) && !shortens(words, own));
  const isOwn = (words: string[]): boolean =>
    isWhole(words) || (shortens(words, own) && !others.some((other) => shortens(words, other)));
  const hasEmail = (cell: string): boolean =>
    cell
      .toLowerCase()
      .split(/[\s<>(),;/]+/)
      .includes(email);
  return named.filter((cell) => hasEmail(cell) || peopleIn(cell).some(isOwn));
}
