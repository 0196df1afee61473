import { fieldNamed, type MergeField } from './fields.ts';
import type { Part, ReaderView } from './reader-view.ts';
import { looksLikeWiring, WIRING } from './wiring.ts';

/** A message or a template as it is typed, with its merge fields. */
export interface Text {
  subject: string;
  body: string;
}

export interface Fault {
  field: keyof Text;
  message: string;
}

const FIELD = /\{\{([^{}\n]{0,100})\}\}/;

type Piece = string | { name: string; field: MergeField | undefined };

/** The text is split once, so a value that looks like a field stays text. */
function piecesOf(text: string): Piece[] {
  return text.split(FIELD).map((piece, index) => {
    if (index % 2 === 0) return piece;
    const name = piece.trim().toLowerCase();
    return { name, field: fieldNamed(name) };
  });
}

function faultOf(piece: Piece, place: keyof Text): string | false {
  if (typeof piece === 'string')
    return (
      /\{\{|\}\}/.test(piece) && 'A merge field lacks its braces at one end. Write it like {{closing_date}}'
    );
  if (!piece.field) return `There is no merge field {{${piece.name}}}`;
  return place === 'subject' && piece.field.isBlock === true && `A subject cannot hold {{${piece.name}}}`;
}

const PLACES = ['subject', 'body'] as const;

export const fieldNamesIn = (text: Text): string[] =>
  PLACES.flatMap((place) => piecesOf(text[place])).flatMap((piece) =>
    typeof piece === 'string' ? [] : piece.name,
  );

export const isAboutItsStep = (text: Text): boolean =>
  fieldNamesIn(text).some((name) => name.startsWith('step_'));

/** What is wrong with a text, whoever reads it. */
export function faultsIn(text: Text): Fault[] {
  const faults = PLACES.flatMap((field) =>
    [...new Set(piecesOf(text[field]).map((piece) => faultOf(piece, field)))].flatMap((message) =>
      message ? { field, message } : [],
    ),
  );
  return looksLikeWiring(`${text.subject}\n${text.body}`)
    ? [{ field: 'body', message: WIRING }, ...faults]
    : faults;
}

export interface Filled {
  subject: string;
  parts: Part[];
  /** The fields that have no value for this reader. They stay in the text, in their braces. */
  empty: { place: keyof Text; name: string; why: string }[];
}

/** Joins neighbouring words, and starts a new paragraph at each blank line. */
function toParts(values: readonly (string | Part)[]): Part[] {
  const runs: (string | Part)[] = [];
  for (const value of values) {
    const last = runs.at(-1);
    if (typeof value === 'string' && typeof last === 'string') runs[runs.length - 1] = last + value;
    else runs.push(value);
  }
  return runs.flatMap((run): Part[] =>
    typeof run === 'string'
      ? run
          .split(/\n[^\S\n]*\n/)
          .flatMap((text) => (text.trim() ? { type: 'paragraph', text: text.trim() } : []))
      : [run],
  );
}

export function fill(text: Text, view: ReaderView): Filled {
  const empty = new Map<string, Filled['empty'][number]>();
  const known = new Map<string, string | Part | null>();
  const valuesIn = (place: keyof Text): (string | Part)[] =>
    piecesOf(text[place]).map((piece) => {
      if (typeof piece === 'string') return piece;
      const { name, field } = piece;
      if (!field || faultOf(piece, place)) return `{{${name}}}`;
      const value = known.get(name) ?? field.value(view);
      known.set(name, value);
      if (!value)
        empty.set(name, { place, name, why: field.whyEmpty?.(view) ?? 'The contract does not have it' });
      return value || `{{${name}}}`;
    });
  return {
    subject: valuesIn('subject').join(''),
    parts: toParts(valuesIn('body')),
    empty: [...empty.values()],
  };
}

export const hasLink = (parts: readonly Part[]): boolean => parts.some(({ type }) => type === 'link');

/** Without `linkUrl`, the link is only named, as it must be wherever the text is kept. */
export function plainText(parts: readonly Part[], linkUrl = '[their private link]'): string {
  return parts
    .map((part) => {
      if (part.type === 'link') return linkUrl;
      if (part.type === 'paragraph') return part.text;
      return part.items
        .map(({ title, detail }) => `- ${[title, detail].filter(Boolean).join(': ')}`)
        .join('\n');
    })
    .join('\n\n');
}
