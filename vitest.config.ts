import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    globalSetup: 'ops/testing/global-setup.ts',
    // Tests spend much of their time waiting on Postgres or a browser, so no core is held back.
    maxWorkers: Math.min(availableParallelism(), 6),
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
