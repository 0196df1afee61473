import { expect, onTestFinished, test } from 'vitest';
import { axeViolations } from './axe.ts';
import { launchChromium } from './chromium.ts';

const pageOf = (body) =>
  `<!doctype html><html lang="en"><title>Sample</title><main><h1>Sample</h1>${body}</main></html>`;

test('each fault is found and names its element, also in colours that were seen before', async () => {
  const chromium = await launchChromium();
  onTestFinished(() => chromium.close());
  const page = await (await chromium.newContext()).newPage();
  await page.setContent(pageOf('<p style="color: #767676">Dark enough on white</p>'));
  expect(await axeViolations(page)).toEqual([]);

  await page.setContent(
    pageOf(`
      <p id="on-grey" style="color: #767676; background: #eee">Too pale on grey</p>
      <p id="faint" style="color: rgb(0 0 0 / 30%)">Too faint</p>
      <p style="color: #767676">Dark enough on white</p>
      <input id="nameless">`),
  );
  expect(await axeViolations(page)).toEqual([
    expect.stringMatching(/^color-contrast: <p id="on-grey".*contrast of 3\.91/s),
    expect.stringMatching(/^color-contrast: <p id="faint".*contrast of 2\.09/s),
    expect.stringMatching(/^label: <input id="nameless">/),
  ]);
});
