import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

const OPTIONS = {
  runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa', 'best-practice'],
  // Every rule still runs on every element. Only the description of those that pass is spared.
  resultTypes: ['violations'],
  selectors: false,
  // Frames hold other people's pages, or a mail, which is checked on a page of its own.
  iframes: false,
};

/** Runs in the page. */
async function findFaults(options) {
  // A colour that is still fading in has the wrong contrast.
  const transitions = document.getAnimations().filter((each) => each instanceof CSSTransition);
  await Promise.allSettled(transitions.map((each) => each.finished));
  const { violations } = await window.axe.run(options);
  const { scrollWidth, clientWidth } = document.documentElement;
  return [
    ...violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    ),
    ...(scrollWidth > clientWidth
      ? [`The page is ${scrollWidth} px wide, in a window of ${clientWidth}`]
      : []),
  ];
}

/** A line for each violation of WCAG 2.2 AA or of good practice, and one if the page scrolls sideways. */
export async function accessibilityFaults(page) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(AXE);
  return page.evaluate(findFaults, OPTIONS);
}
