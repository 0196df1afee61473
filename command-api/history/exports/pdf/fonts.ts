// Inter and Fraunces, as on the pages. Both are under the SIL Open Font License 1.1, as each file says itself.
import fraunces from '@expo-google-fonts/fraunces/600SemiBold/Fraunces_600SemiBold.ttf?inline';
import inter from '@expo-google-fonts/inter/400Regular/Inter_400Regular.ttf?inline';
import interBold from '@expo-google-fonts/inter/600SemiBold/Inter_600SemiBold.ttf?inline';
import { create, type Font } from 'fontkit';
import { fallbackFor } from './fallback-fonts.ts';

function open(url: string): Font {
  const font = create(Buffer.from(url.slice(url.indexOf(',') + 1), 'base64'));
  if (!('characterSet' in font)) throw new Error('A font file holds several fonts.');
  return font;
}

/** Opened once for all PDFs, since reading a font's tables takes longer than a short history does. */
export const FONTS = { text: open(inter), bold: open(interBold), display: open(fraunces) };
export type FontName = keyof typeof FONTS;

const charactersOf = ({ characterSet }: Font): Set<string> =>
  new Set(['\n', ...characterSet.map((codePoint) => String.fromCodePoint(codePoint))]);

const IN_TEXT = charactersOf(FONTS.text);
const IN_DISPLAY = charactersOf(FONTS.display);

/** The saltillo, a letter in Mexican languages, is replaced by an apostrophe where a font lacks it. */
const LOOK_ALIKES: Record<string, string> = { '\ua78b': "'", '\ua78c': "'" };

const WEIGHTS: Record<FontName, number> = { text: 400, bold: 600, display: 600 };

/** These control how adjacent letters join, so they must use the same font as those letters. */
export const JOINERS = /[\u200c\u200d]/;

export const isInInter = (text: string): boolean => [...text].every((character) => IN_TEXT.has(character));

/** The font for one character of printable text. */
export const fontFor = (character: string, font: FontName): FontName | Font =>
  IN_TEXT.has(character) ? font : (fallbackFor(character, WEIGHTS[font]) ?? font);

function standIn(character: string): string {
  if (/\s/.test(character)) return ' ';
  if (/\p{Variation_Selector}/u.test(character)) return '';
  const parts = [...(LOOK_ALIKES[character] ?? character.normalize('NFKD'))];
  if (parts.every((part) => IN_TEXT.has(part))) return parts.join('');
  if (fallbackFor(character, WEIGHTS.text)) return character;
  return `[U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}]`;
}

/** A character that no font has is printed as its code point, since an empty box would lose it. */
export function printable(text: string): string {
  const composed = text.normalize('NFC').replaceAll('\r\n', '\n');
  const shown = [...composed].map((character) => (IN_TEXT.has(character) ? character : standIn(character)));
  // pdfkit remeasures the rest of a word for every line, which is slow, so break up very long words.
  return shown.join('').replace(/\S{100}(?=\S)/gu, '$&\u200b');
}

/** The display face has fewer letters than the text face. */
export function headingFont(text: string): FontName {
  return [...printable(text)].every((character) => IN_DISPLAY.has(character)) ? 'display' : 'bold';
}
