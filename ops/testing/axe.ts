import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { AxeBuilder } from '@axe-core/playwright';

const STANDARDS = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa', 'best-practice'];

const builder = createRequire(import.meta.url).resolve('@axe-core/playwright');
const AXE = readFileSync(createRequire(builder).resolve('axe-core/axe.min.js'), 'utf8');

/** Left to itself, the builder sends and compiles the whole of axe twice for every check. */
async function giveAxe(frame) {
  if (!(await frame.evaluate(() => Boolean(window.axe?.run)))) await frame.evaluate(`${AXE}\n;undefined`);
}

/** What axe finds wrong with a page, a line for each element. */
export async function axeViolations(page) {
  await giveAxe(page.mainFrame());
  // As with the builder, an inner frame that goes away meanwhile is not a fault.
  await Promise.allSettled(page.frames().slice(1).map(giveAxe));
  const { violations } = await new AxeBuilder({ page, axeSource: 'undefined' })
    // Every rule still runs on every element. Only the description of those that pass is spared.
    .options({ resultTypes: ['violations'] })
    .withTags(STANDARDS)
    // The usual mode opens a second page for each check, which only frames need.
    .setLegacyMode()
    .analyze();
  return violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
  );
}
