// Draws the home-screen icons from the logo. Run `node ops/icons/draw-icons.js` after changing it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { findChromium } from '../launcher/find-chromium.js';

const folder = join(import.meta.dirname, '../../web/public');
const logo = readFileSync(join(folder, 'logo.svg'), 'utf8');
const background = logo.match(/<rect[^>]* fill="(#\w+)"/)?.[1];

// Android and iOS mask a filled square to their own shape. Android may keep only the middle 80%.
const ICONS = [
  { name: '192', size: 192, filled: false, scale: 1 },
  { name: '512', size: 512, filled: false, scale: 1 },
  { name: 'maskable', size: 512, filled: true, scale: 0.8 },
  { name: 'apple-touch', size: 180, filled: true, scale: 1 },
];

const executablePath = await findChromium();
if (!executablePath) throw new Error('No Chromium was found. Run `npm test` once, or set CHROMIUM_PATH.');
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage();
for (const { name, size, filled, scale } of ICONS) {
  await page.setViewportSize({ width: size, height: size });
  await page.setContent(
    `<style>body{margin:0;background:${filled ? background : 'none'}}svg{display:block;scale:${scale}}</style>${logo}`,
  );
  await page.screenshot({ path: join(folder, `icons/${name}.png`), omitBackground: true });
}
await browser.close();
