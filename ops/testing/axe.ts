import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { AxeBuilder } from '@axe-core/playwright';

const STANDARDS = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa', 'best-practice'];

const builder = createRequire(import.meta.url).resolve('@axe-core/playwright');
const AXE = readFileSync(createRequire(builder).resolve('axe-core/axe.min.js'), 'utf8');

/** Runs in the page. For contrast, axe parses the same few colours thousands of times, which is a quarter of a check. */
function rememberColours() {
  const { Color } = window.axe.commons.color;
  const { parseString } = Color.prototype;
  const known = new Map();
  Color.prototype.parseString = function (text) {
    if (!known.has(text)) known.set(text, parseString.call(new Color(), text));
    const { r, g, b, alpha } = known.get(text);
    return Object.assign(this, { r, g, b, alpha });
  };
}

/** Left to itself, the builder sends and compiles the whole of axe twice for every check. */
async function giveAxe(frame) {
  if (await frame.evaluate(() => Boolean(window.axe?.run))) return;
  await frame.evaluate(`${AXE}\n;(${rememberColours})()`);
}

/** What axe finds wrong with a page, a line for each element. */
export async function axeViolations(page) {
  await giveAxe(page.mainFrame());
  // As with the builder, an inner frame that goes away meanwhile is not a fault.
  await Promise.allSettled(page.frames().slice(1).map(giveAxe));
  const { violations } = await new AxeBuilder({ page, axeSource: 'undefined' })
    // Every rule still runs on every element. Only the description of those that pass is spared.
    .options({ resultTypes: ['violations'], selectors: false })
    .withTags(STANDARDS)
    // The usual mode opens a second page for each check, which only frames need.
    .setLegacyMode()
    .analyze();
  return violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
  );
}
