/** The result of parsing typed or pasted text: a value, null for blank, or the reason that it failed. */
export type Reading<Value> = { ok: true; value: Value | null } | { ok: false; reason: string };

export const NOTHING = { ok: true, value: null } as const;

export const read = <Value>(value: Value): Reading<Value> => ({ ok: true, value });

const MAX_QUOTED = 40;

/** `why` is printed after the quoted text: `“3/5” has no year`. */
export function unreadable(text: string, why: string): { ok: false; reason: string } {
  const characters = [...text.slice(0, MAX_QUOTED * 2)];
  const shown = characters.length > MAX_QUOTED ? `${characters.slice(0, MAX_QUOTED).join('')}…` : text;
  return { ok: false, reason: `“${shown}” ${why}` };
}

// Phones and mail programs wrap what is copied in direction marks, and word processors turn hyphens into dashes.
const INVISIBLE = /[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/g;
const DASHES = /[\u2010-\u2015\u2212]/g;

/** The text with plain single spaces and hyphens, and without marks that cannot be seen. */
export function tidy(text: string): string {
  return text.replace(INVISIBLE, '').replace(DASHES, '-').replace(/\s+/g, ' ').trim();
}

const PLACEHOLDER = /^(?:[-?]*|#?n[/.]?a\.?|t\.?b\.?[ad]\.?|none|null|unknown|to be determined)$/i;

/** Blank, or what people write for blank: N/A, TBD, a dash. */
export const saysNothing = (text: string): boolean => PLACEHOLDER.test(tidy(text));

const MAX_LENGTH = 500;

/** Calls `parse` with tidied text, unless it is blank or too long for patterns to match quickly. */
export function readTidied<Value>(text: string, parse: (text: string) => Reading<Value>): Reading<Value> {
  const tidied = tidy(text);
  if (PLACEHOLDER.test(tidied)) return NOTHING;
  return tidied.length > MAX_LENGTH ? unreadable(tidied, 'is too long') : parse(tidied);
}
