const US_NUMBER =
  /^(?:\+?1[ .-]?)?\(?(\d{3})\)?[ .-]{0,3}(\d{3})[ .-]{0,3}(\d{4})(?:,? ?(?:x|ext\.?|#) ?(\d{1,6}))?$/i;
const FOREIGN_NUMBER = /^\+[2-9](?:[ ().-]{0,2}\d){6,14}$/;

export function parseUsPhone(text: string): { digits: string; extension: string | undefined } | undefined {
  const match = US_NUMBER.exec(text);
  return match ? { digits: match.slice(1, 4).join(''), extension: match[4] } : undefined;
}

export const isContactPhone = (text: string): boolean => US_NUMBER.test(text) || FOREIGN_NUMBER.test(text);

/** `(602) 555 0100`, with its extension. A foreign number stays as it is. */
export function formatPhone(text: string): string {
  const number = parseUsPhone(text);
  if (!number) return text;
  const { digits, extension } = number;
  return `(${digits.slice(0, 3)}) ${digits.slice(3, 6)} ${digits.slice(6)}${extension ? ` x${extension}` : ''}`;
}

export function phoneLink(text: string): string {
  const number = parseUsPhone(text);
  if (!number) return `tel:+${text.replace(/\D/g, '')}`;
  return `tel:+1${number.digits}${number.extension ? `;ext=${number.extension}` : ''}`;
}
