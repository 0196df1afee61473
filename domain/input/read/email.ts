import { type Reading, read, readTidied, unreadable } from './reading.ts';

// What a browser's e-mail field accepts, with a dot in the domain. No comma, space or bracket passes,
// so an address can never name a second recipient.
const ATOM = "[a-z0-9!#$%&'*+/=?^_`{|}~-]+";
const LABEL = '[a-z0-9](?:[a-z0-9-]*[a-z0-9])?';
const EMAIL = new RegExp(`^${ATOM}(?:\\.${ATOM})*@(?:${LABEL}\\.)+[a-z][a-z0-9-]*[a-z0-9]$`);

export function isEmail(text: string): boolean {
  return text.length <= 254 && EMAIL.test(text);
}

const BRACKETED = /[<([]([^<>()[\]]*@[^<>()[\]]*)[>)\]]/;

function bare(text: string): string {
  return text
    .trim()
    .replace(/^mailto:([^?]*).*$/, '$1')
    .replace(/^e-?mail ?: ?/, '')
    .replace(/[.,; ]+$/, '')
    .replace(/^["“'](.*)["”']$/, '$1')
    .replace(/ ?@ ?/, '@')
    .replace('’', "'");
}

/** One address in lower case, from `Ann@Example.com`, `mailto:ann@example.com` or `Ann Lee <ann@example.com>`. */
export function readEmail(text: string): Reading<string> {
  return readTidied(text, (written) => {
    const lower = written.toLowerCase();
    const address = bare(BRACKETED.exec(lower)?.[1] ?? lower);
    // Mail programs repeat an address as its own name, which is still one address.
    const named = new Set(
      lower
        .split(/[ <>()[\]"]/)
        .map(bare)
        .filter((word) => word.includes('@')),
    );
    if (lower.split('@').length > 2 && !(named.size === 1 && isEmail(address)))
      return unreadable(written, 'holds more than one address. Keep one');
    return isEmail(address) ? read(address) : unreadable(written, 'is not an email address');
  });
}
