import { availableParallelism } from 'node:os';
import { defaultExclude, defineConfig } from 'vitest/config';

const POSTGRES = 'ops/testing/setup/postgres.ts';
const BUILD = 'ops/testing/setup/build.ts';
const CHROMIUM = 'ops/testing/setup/chromium.ts';
const SEAWEEDFS = 'ops/testing/setup/seaweedfs.ts';

const UNIT = ['{domain,web}/**/*.test.ts'];
const BROWSER = ['ops/tests/browser/**/*.test.ts', 'ops/tests/sweep/text.test.ts'];
const SYSTEM = ['**/*.system.test.ts'];
const BUCKET = ['ops/tests/document-stores.system.test.ts'];

const COMMON = {
  // Loading the server anew for each file would take a fifth of the run. No test replaces a module.
  isolate: false,
  testTimeout: 60_000,
  hookTimeout: 120_000,
  expect: { poll: { timeout: 20_000 } },
};

// Vitest runs a project's `globalSetup` only if some of its files are chosen, so a run prepares only what it needs.
export default defineConfig({
  test: {
    // Tests spend much of their time waiting on Postgres or a browser, so there is a worker more than cores.
    maxWorkers: Math.min(availableParallelism() + 1, 6),
    // React Router says this of the shell, which renders its outlet through `useRoutes` on purpose.
    onConsoleLog: (text) => !text.startsWith('You rendered descendant <Routes>'),
    projects: [
      { test: { ...COMMON, name: 'unit', include: UNIT } },
      {
        test: {
          ...COMMON,
          name: 'server',
          include: ['**/*.test.ts'],
          exclude: [...defaultExclude, ...UNIT, ...BROWSER, ...SYSTEM],
          globalSetup: [POSTGRES],
        },
      },
      {
        // React's production build, as users get it.
        oxc: { jsx: { runtime: 'automatic', development: false } },
        test: {
          ...COMMON,
          name: 'components',
          include: ['**/*.test.tsx'],
          environment: './web/testing/environment.ts',
          env: { NODE_ENV: 'production' },
          globalSetup: [POSTGRES],
        },
      },
      { test: { ...COMMON, name: 'browser', include: BROWSER, globalSetup: [BUILD, CHROMIUM, POSTGRES] } },
      {
        test: {
          ...COMMON,
          name: 'system',
          include: SYSTEM,
          exclude: [...defaultExclude, ...BUCKET],
          globalSetup: [BUILD, POSTGRES],
        },
      },
      { test: { ...COMMON, name: 'system-bucket', include: BUCKET, globalSetup: [SEAWEEDFS, POSTGRES] } },
    ],
  },
});
