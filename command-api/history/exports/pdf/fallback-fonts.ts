// Noto Sans (SIL Open Font License 1.1) for the scripts that Inter lacks. Fontsource cuts each family into files
// by range, and a file is read only when a PDF has one of its characters.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { create, type Font } from 'fontkit';
import { LRUCache } from 'lru-cache';

/** The first family that has a character is used. `sc` also covers traditional Chinese and Japanese. */
const FAMILIES = ['arabic', 'hebrew', 'devanagari', 'thai', 'sc', 'kr'].map(
  (script) => `noto-sans-${script}`,
);

interface Slice {
  family: string;
  name: string;
  ranges: number[][];
}

const read = (family: string, file: string): Buffer =>
  readFileSync(createRequire(import.meta.url).resolve(`@fontsource-variable/${family}/${file}`));

function slicesOf(family: string): Slice[] {
  const listed: Record<string, string> = JSON.parse(read(family, 'unicode.json').toString());
  return Object.entries(listed).map(([name, ranges]) => ({
    family,
    name: name.replace(/[[\]]/g, ''),
    ranges: ranges
      .split(',')
      .map((range) => range.match(/[\da-f]+/gi)?.map((hex) => Number.parseInt(hex, 16)) ?? []),
  }));
}

let slices: Slice[] | undefined;
const opened = new LRUCache<string, Font>({ max: 100 });

function open({ family, name }: Slice, weight: number): Font {
  const key = `${family}-${name}-${weight}`;
  const known = opened.get(key);
  if (known) return known;
  const file = create(read(family, `files/${family}-${name}-wght-normal.woff2`));
  if (!('getVariation' in file)) throw new Error(`${family} is not a single font.`);
  const font = file.getVariation({ wght: weight });
  opened.set(key, font);
  return font;
}

export function fallbackFor(character: string, weight: number): Font | undefined {
  const point = character.codePointAt(0) ?? 0;
  slices ??= FAMILIES.flatMap(slicesOf);
  for (const slice of slices) {
    if (!slice.ranges.some(([first = 0, last = first]) => point >= first && point <= last)) continue;
    const font = open(slice, weight);
    if (font.hasGlyphForCodePoint(point)) return font;
  }
  return undefined;
}
