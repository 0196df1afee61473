import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { checkout, run, whenNeeded } from './steps.js';

/** @typedef {Record<string, {version?: string, dev?: boolean, optional?: boolean, devOptional?: boolean}>} Packages */

/**
 * Makes node_modules match the lockfile.
 * @param {{development: boolean}} need Whether the tools for building and testing count.
 * @returns {Promise<void>}
 */
export function ensurePackages({ development }) {
  return whenNeeded(() => lacksPackages(development), install);
}

/**
 * Checks npm's own record, which npm writes last, so an interrupted install is retried.
 * @param {boolean} development
 * @returns {boolean}
 */
function lacksPackages(development) {
  const record = join(checkout, 'node_modules/.package-lock.json');
  if (!existsSync(record)) return true;
  const installed = readPackages(record);
  return Object.entries(readPackages(join(checkout, 'package-lock.json'))).some(([path, wanted]) => {
    if (path === '' || ((wanted.dev || wanted.devOptional) && !development)) return false;
    if (!installed[path]) return !wanted.optional && !wanted.devOptional;
    return installed[path].version !== wanted.version || !existsSync(join(checkout, path));
  });
}

/** @type {(lockfile: string) => Packages} */
const readPackages = (lockfile) => JSON.parse(readFileSync(lockfile, 'utf8')).packages;

/** @returns {Promise<void>} */
async function install() {
  console.error(`Installing the packages of package-lock.json into ${join(checkout, 'node_modules')}`);
  const args = [
    'ci',
    '--include=dev',
    '--include=optional',
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
    '--loglevel=error',
    // An outer `npm pack --dry-run` or `npm install --global` hands its flags down through the environment.
    '--no-dry-run',
    '--no-global',
    '--location=project',
  ];
  const npm = process.env.npm_execpath ?? '';
  const exitCode =
    basename(npm) === 'npm-cli.js'
      ? await run(process.execPath, [npm, ...args])
      : await run('npm', args, { shell: process.platform === 'win32' });
  if (exitCode !== 0) throw new Error('The packages could not be installed. npm gives the reason above.');
}
