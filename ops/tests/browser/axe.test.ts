import { expect, onTestFinished, test } from 'vitest';
import { accessibilityFaults } from '#ops/testing/axe.ts';
import { launchChromium } from '#ops/testing/chromium.ts';

const pageOf = (body) =>
  `<!doctype html><html lang="en"><title>Sample</title><main><h1>Sample</h1>${body}</main></html>`;

test('the check of accessibility finds each fault, and names its element', async () => {
  const chromium = await launchChromium();
  onTestFinished(() => chromium.close());
  const page = await (await chromium.newContext()).newPage();
  await page.setContent(pageOf('<p style="color: #767676">Dark enough on white</p>'));
  expect(await accessibilityFaults(page)).toEqual([]);

  await page.setContent(
    pageOf(`
      <p id="on-grey" style="color: #767676; background: #eee">Too pale on grey</p>
      <p id="faint" style="color: rgb(0 0 0 / 30%)">Too faint</p>
      <p style="color: #767676">Dark enough on white</p>
      <input id="nameless">
      <p style="width: 2000px">Too wide</p>`),
  );
  expect(await accessibilityFaults(page)).toEqual([
    expect.stringMatching(/^color-contrast: <p id="on-grey".*contrast of 3\.91/s),
    expect.stringMatching(/^color-contrast: <p id="faint".*contrast of 2\.09/s),
    expect.stringMatching(/^label: <input id="nameless">/),
    'The page is 2008 px wide, in a window of 1280',
  ]);
});
