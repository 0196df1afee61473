import { chromium } from 'playwright-core';
import { findChromium } from '../launcher/find-chromium.js';

// Left alone, Chromium calls Google at every start.
const quietFlags = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  // No name resolves, so nothing can leave the machine. Intercepting every request instead would switch the cache off.
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
];

// Two processes fewer to start and to pass messages to.
const fewerProcesses = ['--in-process-gpu', '--enable-features=NetworkServiceInProcess2'];

export async function launchChromium() {
  const executablePath = await findChromium();
  if (!executablePath) throw new Error('No Chromium was found. Run `npm test` once, or set CHROMIUM_PATH.');
  return chromium.launch({ executablePath, args: [...quietFlags, ...fewerProcesses] });
}
