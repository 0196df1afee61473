import { buffer } from 'node:stream/consumers';
import PDFDocument from 'pdfkit';
import { LIGHT } from '#workers/outbox/palette.ts';
import { FONTS, type FontName, isInInter, printable } from './fonts.ts';
import { linesOf, type Piece, widthOf } from './mixed-text.ts';

// US Letter, in points.
export const LEFT = 54;
export const WIDTH = 504;
const TOP = 54;
export const BOTTOM = 716;

interface Style {
  font: FontName;
  size: number;
  color: string;
  /** Extra room before a paragraph. */
  above?: number;
}

export const BODY: Style = { font: 'text', size: 9, color: LIGHT.ink };
export const STRONG: Style = { ...BODY, font: 'bold' };
export const SMALL: Style = { font: 'text', size: 7.5, color: LIGHT.muted };
const HEADING: Style = { font: 'display', size: 14, color: LIGHT.ink };

export interface Column {
  x: number;
  width: number;
  align?: 'left' | 'right';
}

export const FULL: Column = { x: LEFT, width: WIDTH };

/** A column's paragraphs, one under another. */
export type Block = [Column, [Style, string][]];

/** A document that is written from top to bottom. */
export interface Sheet {
  doc: PDFKit.PDFDocument;
  write(text: string, style: Style, column?: Column): void;
  heightOf(blocks: readonly Block[]): number;
  /** Starts a new page unless `height` fits on this one. Returns whether it did. */
  makeRoom(height: number): boolean;
  /** Lays out blocks side by side. Only the last may continue on another page. */
  row(blocks: readonly Block[]): void;
  rule(gap: number): void;
  heading(text: string): void;
  /** Calls `footer` on every page, and returns the PDF. */
  finish(footer: (page: number, pages: number) => void): Promise<Buffer>;
}

const PARAGRAPH_GAP = 1.5;
const LINE_GAP = 1.5;
/** From the top of a line of Inter to its baseline, as a share of the font's size. */
const ASCENT = 0.969;

// Inter's contextual forms would set the x of 12x14 as a multiplication sign, and -> as an arrow. Switching them
// off also switches off pdfkit's cache of words, so that is done only for text which they would change.
const HAS_CONTEXTUAL_FORM = /\d ?[x*] ?\d|[-–—=]>|<[-–—=]|[<>!]=/;
// pdfkit hands this to fontkit as it is, though its types know only a list of features to switch on.
const NO_CONTEXTUAL_FORMS = { calt: false } as unknown as PDFKit.Mixins.OpenTypeFeatures[];

function optionsFor(text: string, { width, align = 'left' }: Column): PDFKit.Mixins.TextOptions {
  return {
    width,
    align,
    lineGap: LINE_GAP,
    ...(HAS_CONTEXTUAL_FORM.test(text) && { features: NO_CONTEXTUAL_FORMS }),
  };
}

// pdfkit takes a font that fontkit has opened, though its types do not say so.
const asSource = (font: Piece['font']): PDFKit.Mixins.PDFFontSource => font as PDFKit.Mixins.PDFFontSource;

export function openSheet(title: string, created: Date): Sheet {
  const doc = new PDFDocument({
    size: 'LETTER',
    margins: { top: TOP, left: LEFT, right: LEFT, bottom: 792 - BOTTOM },
    bufferPages: true,
    lang: 'en-US',
    displayTitle: true,
    info: { Title: title, Creator: 'Closing Countdown', CreationDate: created },
  });
  for (const [name, font] of Object.entries(FONTS)) doc.registerFont(name, asSource(font));

  const styled = ({ font, size, color }: Style): PDFKit.PDFDocument =>
    doc.font(font).fontSize(size).fillColor(color);

  const inFont = (font: Piece['font']): PDFKit.PDFDocument => doc.font(asSource(font));

  function setMixed(
    text: string,
    { font, size }: Style,
    { width }: Column,
  ): { lines: Piece[][]; pitch: number } {
    const pitch = doc.font(font).fontSize(size).currentLineHeight(true) + LINE_GAP;
    return { pitch, lines: linesOf(text, font, width, (piece, face) => inFont(face).widthOfString(piece)) };
  }

  function writeMixed(text: string, style: Style, column: Column): void {
    const { lines, pitch } = setMixed(text, style, column);
    for (const line of lines) {
      sheet.makeRoom(pitch);
      styled(style);
      const top = doc.y;
      let x = column.x + (column.align === 'right' ? column.width - widthOf(line) : 0);
      for (const piece of line) {
        inFont(piece.font).text(piece.text, x, top + ASCENT * style.size, {
          lineBreak: false,
          baseline: 'alphabetic',
        });
        x += piece.width;
      }
      doc.y = top + pitch;
    }
  }

  function heightOfText(text: string, style: Style, column: Column): number {
    const shown = printable(text);
    if (isInInter(shown))
      return doc.font(style.font).fontSize(style.size).heightOfString(shown, optionsFor(text, column));
    const { lines, pitch } = setMixed(shown, style, column);
    return lines.length * pitch;
  }

  const sheet: Sheet = {
    doc,
    write(text, style, column = FULL): void {
      const shown = printable(text);
      doc.y += style.above ?? 0;
      if (isInInter(shown)) styled(style).text(shown, column.x, doc.y, optionsFor(text, column));
      else writeMixed(shown, style, column);
      doc.y += PARAGRAPH_GAP;
    },
    heightOf(blocks): number {
      const heights = blocks.map(([column, paragraphs]) =>
        paragraphs.reduce(
          (sum, [style, text]) =>
            sum + (style.above ?? 0) + heightOfText(text, style, column) + PARAGRAPH_GAP,
          0,
        ),
      );
      return Math.max(...heights);
    },
    makeRoom(height): boolean {
      const isFull = doc.y + height > BOTTOM;
      if (isFull) doc.addPage();
      return isFull;
    },
    row(blocks): void {
      const { y: top, page } = doc;
      let bottom = top;
      for (const [column, paragraphs] of blocks) {
        doc.y = top;
        for (const [style, text] of paragraphs) sheet.write(text, style, column);
        bottom = doc.page === page ? Math.max(bottom, doc.y) : doc.y;
      }
      doc.y = bottom;
    },
    rule(gap): void {
      const y = doc.y + gap;
      doc
        .moveTo(LEFT, y)
        .lineTo(LEFT + WIDTH, y)
        .lineWidth(0.6)
        .stroke(LIGHT.rule);
      doc.y = y + gap + PARAGRAPH_GAP;
    },
    heading(text): void {
      doc.y += 16;
      sheet.makeRoom(110);
      sheet.write(text, HEADING);
      doc.y += 3;
    },
    finish(footer): Promise<Buffer> {
      const { count } = doc.bufferedPageRange();
      for (let page = 0; page < count; page++) {
        doc.switchToPage(page);
        // Otherwise, writing below the margin would add a page.
        doc.page.margins.bottom = 0;
        footer(page + 1, count);
      }
      doc.end();
      return buffer(doc);
    },
  };
  return sheet;
}
