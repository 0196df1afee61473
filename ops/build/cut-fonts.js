// Cuts the fonts down to what nearly every page needs. Run `node ops/build/cut-fonts.js` after upgrading one, or
// after changing a weight or a range of a cut font in fonts.css.
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { checkout } from '../launcher/steps.js';
import { installOnDemand } from './on-demand.js';

const FEATURES = ['ccmp', 'kern', 'liga', 'mark', 'rvrn', 'tnum'];

/** @type {(range: string) => string} */
function charactersOf(range) {
  const [first = 0, last = first] = range.split('-').map((code) => Number.parseInt(code, 16));
  return String.fromCodePoint(...Array.from({ length: last - first + 1 }, (_, index) => first + index));
}

const subsetFont = createRequire(import.meta.url)(await installOnDemand('subset-font', '2.9.0'));
const theme = join(checkout, 'web/ui/theme');

for (const face of readFileSync(join(theme, 'fonts.css'), 'utf8').split('@font-face')) {
  const name = /\.\/fonts\/(\w+)-common\.woff2/.exec(face)?.[1];
  if (!name) continue;
  const [min, max] = /font-weight: (\d+) (\d+)/.exec(face)?.slice(1).map(Number) ?? [];
  const source = join(checkout, 'node_modules/@fontsource-variable', name);
  const cut = await subsetFont(
    readFileSync(join(source, `files/${name}-latin-wght-normal.woff2`)),
    face
      .match(/(?<=U\+)[\dA-F-]+/g)
      ?.map(charactersOf)
      .join(''),
    { targetFormat: 'woff2', keepFeatures: FEATURES, variationAxes: { wght: { min, max, default: min } } },
  );
  writeFileSync(join(theme, `fonts/${name}-common.woff2`), cut);
  copyFileSync(join(source, 'LICENSE'), join(theme, `fonts/${name}-license.txt`));
}
