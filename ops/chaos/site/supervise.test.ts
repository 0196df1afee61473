import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test, vi } from 'vitest';
import { supervise } from './supervise.ts';

/** Fills that many megabytes, and then waits. */
async function startHolding(megabytes) {
  const program = `const held = Buffer.alloc(${megabytes} * 2 ** 20, 1); setInterval(() => held, 1000); console.log();`;
  const child = spawn(process.execPath, ['-e', program]);
  await once(child.stdout, 'data');
  return { pid: child.pid, ended: once(child, 'close').then(String) };
}

test.runIf(process.platform === 'linux').each([
  ['killed', [200, 0]],
  ['stopped', [0, 200]],
])('the peak memory of a process counts after it is %s', async (_, sizes) => {
  const service = supervise({
    name: 'api',
    start: () => startHolding(sizes.shift()),
    stopSignal: 'SIGKILL',
    onCrash: () => {},
  });
  onTestFinished(service.stop);
  await vi.waitUntil(service.pid, 20_000);
  service.kill()();
  await vi.waitUntil(service.pid, 20_000);
  await service.stop();
  expect(service.peakMegabytes()).toBeGreaterThan(200);
  expect(service.peakMegabytes()).toBeLessThan(400);
});
