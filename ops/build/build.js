import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ensurePackages } from '../launcher/install-packages.js';
import { checkout, run, whenNeeded } from '../launcher/steps.js';
import { compressAssets } from './compress.js';
import { fingerprint } from './fingerprint.js';

const common = ['package.json', 'package-lock.json', 'tsconfig.base.json', 'domain'];

/**
 * @typedef {object} Target
 * @property {string} name
 * @property {string[]} flags Vite's.
 * @property {string[]} sources
 * @property {string} entry
 * @property {string} stamp
 * @property {string} [assets] A folder whose files are compressed ahead of time.
 */

const FOR_NODE = ['--config', 'ops/build/server.vite.config.ts'];

/** @type {(name: string, flags: string[]) => Target} */
const program = (name, flags) => ({
  name: `the ${name}`,
  flags,
  sources: [...common, 'tsconfig.json', 'event-store', 'projections', 'workers', 'command-api', 'ops'],
  entry: `dist/${name}/main.js`,
  stamp: `dist/${name}.stamp`,
});

/** @type {Target} The program that the server starts for each file that it reads. */
const reader = {
  ...program('reader', [...FOR_NODE, '--ssr', 'workers/reading/child/main.ts', '--outDir', 'dist/reader']),
  sources: [...common, 'tsconfig.json', 'workers', 'ops/build'],
};

/** @type {Target} The program of the server's worker threads. */
const threads = program('threads', [...FOR_NODE, '--ssr', 'ops/threads/main.ts', '--outDir', 'dist/threads']);

/** @type {Target[]} */
const product = [
  program('server', FOR_NODE),
  reader,
  threads,
  {
    name: 'the web app',
    flags: ['--config', 'web/vite.config.ts'],
    sources: [...common, 'web'],
    entry: 'dist/web/index.html',
    stamp: 'dist/web.stamp',
    assets: 'dist/web',
  },
];

/**
 * Installs and builds whatever is missing or stale. It costs a few milliseconds when nothing is, so every
 * test that needs dist/ can call it and a test run still builds once.
 * @returns {Promise<void>}
 */
export function ensureBuilt() {
  return buildStale(product);
}

/**
 * For tests that run the server from its sources, since Node 20 cannot start a child process or a thread from TypeScript.
 * @returns {Promise<void>}
 */
export function ensureReaderAndThreadsBuilt() {
  return buildStale([reader, threads]);
}

/**
 * Like `ensureBuilt`, and also builds ops/NAME/main.ts into dist/NAME/main.js.
 * @param {string} name
 * @returns {Promise<void>}
 */
export function ensureToolBuilt(name) {
  const flags = [...FOR_NODE, '--ssr', `ops/${name}/main.ts`, '--outDir', `dist/${name}`];
  return buildStale([...product, program(name, flags)]);
}

/**
 * @param {Target[]} targets
 * @returns {Promise<void>}
 */
async function buildStale(targets) {
  const stale = targets.filter(isStale);
  await ensurePackages({ development: stale.length > 0 });
  for (const target of stale)
    await whenNeeded(
      () => isStale(target),
      () => build(target),
    );
}

/**
 * @param {Target} target
 * @returns {boolean}
 */
function isStale({ sources, entry, stamp }) {
  if (!existsSync(join(checkout, entry)) || !existsSync(join(checkout, stamp))) return true;
  return readFileSync(join(checkout, stamp), 'utf8') !== fingerprint(checkout, sources);
}

/**
 * @param {Target} target
 * @returns {Promise<void>}
 */
async function build({ name, flags, sources, stamp, assets }) {
  console.error(`Building ${name}`);
  // Hash the sources first, so that a file saved during the build makes the result stale.
  const built = fingerprint(checkout, sources);
  rmSync(join(checkout, stamp), { force: true });
  const vite = ['node_modules/vite/bin/vite.js', 'build', ...flags, '--logLevel', 'warn'];
  // Under any other NODE_ENV, such as Vitest's, Vite would bundle React's development build.
  const exitCode = await run(process.execPath, vite, { env: { ...process.env, NODE_ENV: 'production' } });
  if (exitCode !== 0) throw new Error(`Could not build ${name}. Vite gives the reason above.`);
  if (assets) compressAssets(join(checkout, assets));
  writeFileSync(join(checkout, stamp), built);
}
