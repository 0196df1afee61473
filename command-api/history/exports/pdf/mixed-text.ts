// pdfkit lays out a paragraph in one font, left to right. Text that needs other scripts is laid out here.
import type { Font } from 'fontkit';
import { type FontName, fontFor, JOINERS } from './fonts.ts';

/** Letters of one word and one font, or a space. */
export interface Piece {
  text: string;
  font: FontName | Font;
  width: number;
}

type Measure = (text: string, font: Piece['font']) => number;

const RIGHT_TO_LEFT = /(?=\p{L})[\p{scx=Arabic}\p{scx=Hebrew}]/u;
const LEFT_TO_RIGHT = /[\p{L}\p{N}]/u;
// fontkit would reverse a number in these digits, as it does an Arabic word.
const ARABIC_DIGIT = /[\u0660-\u0669\u06f0-\u06f9]/;
const MIRRORED: Record<string, string> = { '(': ')', ')': '(', '[': ']', ']': '[' };

export const widthOf = (pieces: readonly Piece[]): number =>
  pieces.reduce((sum, { width }) => sum + width, 0);

function piecesOf(word: string, base: FontName, measure: Measure): Piece[] {
  const runs: Omit<Piece, 'width'>[] = [];
  for (const character of word) {
    const last = runs.at(-1);
    const font = last && JOINERS.test(character) ? last.font : fontFor(character, base);
    if (last?.font === font && !ARABIC_DIGIT.test(last.text + character)) last.text += character;
    else runs.push({ text: character, font });
  }
  return runs.map((run) => ({ ...run, width: measure(run.text, run.font) }));
}

/** Reverses each run of Arabic or Hebrew words, with the spaces and punctuation between them. */
function inVisualOrder(line: readonly Piece[]): Piece[] {
  const directions = line.map(({ text }) =>
    RIGHT_TO_LEFT.test(text) ? 'R' : LEFT_TO_RIGHT.test(text) ? 'L' : '-',
  );
  const ordered = [...line];
  for (const { index, 0: stretch } of directions.join('').matchAll(/R[R-]*R/g)) {
    const turned = line.slice(index, index + stretch.length).reverse();
    const mirrored = turned.map((piece) => ({ ...piece, text: MIRRORED[piece.text] ?? piece.text }));
    ordered.splice(index, stretch.length, ...mirrored);
  }
  return ordered;
}

/** Breaks printable text into lines of a width, each with its pieces from left to right. */
export function linesOf(text: string, base: FontName, width: number, measure: Measure): Piece[][] {
  /** Chinese and Thai have no spaces, so a word that is wider than a line breaks between its letters. */
  function unitsOf(word: string): Piece[][] {
    const whole = piecesOf(word, base, measure);
    if (widthOf(whole) <= width) return [whole];
    return [...new Intl.Segmenter().segment(word)].map(({ segment }) => piecesOf(segment, base, measure));
  }

  return text.split('\n').flatMap((paragraph) => {
    let line: Piece[] = [];
    const lines = [line];
    for (const unit of (paragraph.match(/ |[^ ]+/g) ?? []).flatMap(unitsOf)) {
      if (line.length > 0 && unit[0]?.text !== ' ' && widthOf(line) + widthOf(unit) > width) {
        line = [];
        lines.push(line);
      }
      line.push(...unit);
    }
    return lines.map(inVisualOrder);
  });
}
