/** Splits a heading such as `estCOEDate` or `Buyer's e-mail` into lower-case words. `#` becomes "number". */
export function wordsOf(text: string): string[] {
  return (
    text
      .slice(0, 200)
      .normalize('NFKC')
      .replace(/['’]s\b/gi, '')
      .replace(/\b(?:[a-z]\.){2,}/gi, (initials) => `${initials.replaceAll('.', '')} `)
      .replace(/(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/g, ' ')
      .toLowerCase()
      .replace(/#|\b(?:no|num|nbr|nr)\b/g, ' number ')
      .match(/\p{L}+|\d+/gu) ?? []
  );
}

/** Returns a test for the space-separated words. A word that ends in `*` matches as a prefix. */
export function anyOf(listed: string): (word: string) => boolean {
  const pattern = new RegExp(`^(?:${listed.trim().replaceAll('*', '.*').split(/\s+/).join('|')})$`);
  return (word) => pattern.test(word);
}
