import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, constants, gzipSync } from 'node:zlib';

// The best quality takes twenty times as long, which the first start pays. Only what a first screen waits for is worth it.
const WAITED_FOR = /(?:^|[\\/])(?:react|redux|router|main|lists|showcase|details)-[\w-]{8}\.\w+$/;

/** @type {(name: string) => import('node:zlib').BrotliOptions} */
const brotliFor = (name) => ({
  params: { [constants.BROTLI_PARAM_QUALITY]: WAITED_FOR.test(name) ? 11 : 9 },
});

/**
 * Writes a .br and a .gz beside each page, script and style sheet, so that serving one costs no compressing.
 * @param {string} folder
 * @returns {void}
 */
export function compressAssets(folder) {
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) =>
    /\.(?:js|css|html)$/.test(file),
  )) {
    const path = join(folder, name);
    const content = readFileSync(path);
    writeFileSync(`${path}.br`, brotliCompressSync(content, brotliFor(name)));
    writeFileSync(`${path}.gz`, gzipSync(content));
  }
}
