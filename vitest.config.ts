import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    globalSetup: 'ops/testing/global-setup.ts',
    // Tests spend much of their time waiting on Postgres or a browser, so there is a worker more than cores.
    maxWorkers: Math.min(availableParallelism() + 1, 6),
    // Loading the server anew for each file would take a fifth of the run. No test replaces a module.
    isolate: false,
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
