/** In lower case, as in `estCOEDate`, `Buyer's e-mail` and `Unit #`, whose last word is "number". */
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

/** Holds for the words listed, with spaces between them. One that ends in `*` is a stem. */
export function anyOf(listed: string): (word: string) => boolean {
  const pattern = new RegExp(`^(?:${listed.trim().replaceAll('*', '.*').split(/\s+/).join('|')})$`);
  return (word) => pattern.test(word);
}
