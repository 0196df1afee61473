import { existsSync, readFileSync } from 'node:fs';
import { findChromium } from './find-chromium.js';
import { run } from './steps.js';

/** @returns {Promise<void>} */
export async function ensureChromium() {
  const found = await findChromium();
  if (found && !existsSync(found)) throw new Error(`CHROMIUM_PATH names ${found}, which does not exist.`);
  if (found) return;
  if (isRootOnDebian() && (await installDebianPackage())) return;

  console.error("Downloading Playwright's Chromium for the browser tests");
  const download = ['node_modules/playwright-core/cli.js', 'install', '--no-shell', 'chromium'];
  if ((await run(process.execPath, download)) !== 0) {
    throw new Error('No browser could be installed. Put Chromium or Chrome on PATH, or set CHROMIUM_PATH.');
  }
}

/**
 * False on Ubuntu, whose package only installs a snap.
 * @returns {boolean}
 */
function isRootOnDebian() {
  const release = '/etc/os-release';
  return (
    process.getuid?.() === 0 && existsSync(release) && /^ID=debian$/m.test(readFileSync(release, 'utf8'))
  );
}

/** @returns {Promise<boolean>} */
async function installDebianPackage() {
  console.error("Installing Debian's chromium-headless-shell package for the browser tests");
  // dpkg needs the sbin folders, which `su` and some CI systems leave off PATH.
  const env = {
    ...process.env,
    PATH: `${process.env.PATH}:/usr/sbin:/sbin`,
    DEBIAN_FRONTEND: 'noninteractive',
  };
  // One unreachable source fails the update, though the package may come from another.
  await run('apt-get', ['update', '-qq'], { env });
  return (
    (await run('apt-get', ['install', '-qq', '--no-install-recommends', 'chromium-headless-shell'], {
      env,
    })) === 0
  );
}
