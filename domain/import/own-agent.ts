import { wordsOf } from './words.ts';

const plainWords = (text: string): string[] =>
  wordsOf(text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase());

/** Which of a sheet's agents is this person: by e-mail, by whole name, or by a part of the name that only one has. */
export function ownAgentAmong(named: readonly string[], email: string, name: string | null): string | null {
  const own = plainWords(name ?? '');
  const isPart = (word: string): boolean => own.some((each) => each === word || each[0] === word);
  const found = named.filter((agent) => {
    const words = plainWords(agent);
    const hasEmail = agent
      .toLowerCase()
      .split(/[\s<>(),;]+/)
      .includes(email);
    return hasEmail || (words.some((word) => own.includes(word)) && words.every(isPart));
  });
  // With two spellings of one agent, choosing either would leave out some of their deals.
  return found.length === 1 ? (found[0] ?? null) : null;
}
