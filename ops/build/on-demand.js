import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { checkout, run } from '../launcher/steps.js';

/**
 * Installs a tool that is seldom needed into `.cache/`. As a devDependency it would slow every first start.
 * @param {string} name
 * @param {string} version
 * @returns {Promise<string>} The package's folder.
 */
export async function installOnDemand(name, version) {
  const folder = join(checkout, '.cache', `${name}-${version}`);
  // npm writes this file last, so an interrupted install is retried.
  if (!existsSync(join(folder, 'node_modules/.package-lock.json'))) {
    console.error(`Installing ${name} ${version} into ${folder}`);
    const flags = ['--prefix', folder, '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
    const options = { shell: process.platform === 'win32' };
    if ((await run('npm', ['install', `${name}@${version}`, ...flags], options)) !== 0)
      throw new Error(`${name} could not be installed. npm gives the reason above.`);
  }
  return join(folder, 'node_modules', name);
}
