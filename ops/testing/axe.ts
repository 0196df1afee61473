import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { AxeBuilder } from '@axe-core/playwright';

const STANDARDS = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa', 'best-practice'];

const builder = createRequire(import.meta.url).resolve('@axe-core/playwright');
const AXE = readFileSync(createRequire(builder).resolve('axe-core/axe.min.js'), 'utf8');

/** What axe finds wrong with a page, a line for each element. */
export async function axeViolations(page) {
  // Left to itself, the builder sends and compiles the whole of axe twice for every check.
  for (const frame of page.frames())
    if (!(await frame.evaluate(() => Boolean(window.axe?.run)))) await frame.evaluate(`${AXE}\n;undefined`);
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
