/** Markup that is safe to insert as it is. Only `html` and `trusted` make one. */
export interface Html {
  readonly markup: string;
}

type Part = Html | string | number | false | null | undefined | readonly Part[];

const ENTITIES: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&#39;',
};

function markupOf(part: Part): string {
  if (part === false || part === null || part === undefined) return '';
  if (typeof part !== 'object') return String(part).replace(/[&<>"']/g, (sign) => ENTITIES[sign] ?? sign);
  return 'markup' in part ? part.markup : part.map(markupOf).join('');
}

/** A template that escapes every value put into it. Attribute values must be quoted. */
export function html(strings: TemplateStringsArray, ...parts: Part[]): Html {
  return { markup: strings.reduce((all, text, index) => all + markupOf(parts[index - 1]) + text) };
}

/** For constants of our own, such as a style sheet. */
export function trusted(markup: string): Html {
  return { markup };
}
