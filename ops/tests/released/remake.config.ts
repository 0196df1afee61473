import { defineConfig } from 'vitest/config';

// `npm run freeze`. It borrows the tests' Postgres and doubles, and is no part of the suite.
export default defineConfig({
  test: {
    include: ['ops/tests/released/testing/remake.ts'],
    globalSetup: ['ops/testing/setup/build.ts', 'ops/testing/setup/postgres.ts'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
