import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    globalSetup: 'ops/testing/global-setup.ts',
    // Tests spend much of their time waiting on Postgres or a browser, so there is a worker more than cores.
    maxWorkers: Math.min(availableParallelism() + 1, 6),
    // Loading the server anew for each file would take a fifth of the run. No test replaces a module.
    isolate: false,
    // With V8's 16 MB for new objects, a worker spends a tenth of its time collecting them.
    execArgv: ['--max-semi-space-size=64'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
