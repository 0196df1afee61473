import { availableParallelism } from 'node:os';
import { defaultExclude, defineConfig } from 'vitest/config';

const POSTGRES = 'ops/testing/setup/postgres.ts';
const BUILD = 'ops/testing/setup/build.ts';
const CHROMIUM = 'ops/testing/setup/chromium.ts';
const SEAWEEDFS = 'ops/testing/setup/seaweedfs.ts';

const UNIT = ['{domain,web}/**/*.test.ts'];
const BROWSER = ['ops/tests/browser/**/*.test.ts'];
const SYSTEM = ['**/*.system.test.ts'];

// Vitest runs a project's `globalSetup` only if some of its files are chosen, so a run prepares only what it needs.
export default defineConfig({
  test: {
    // Tests spend much of their time waiting on Postgres or a browser, so there is a worker more than cores.
    maxWorkers: Math.min(availableParallelism() + 1, 6),
    // Loading the server anew for each file would take a fifth of the run. No test replaces a module.
    isolate: false,
    testTimeout: 60_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 20_000 } },
    // React Router says this of the shell, which renders its outlet through `useRoutes` on purpose.
    onConsoleLog: (text) => !text.startsWith('You rendered descendant <Routes>'),
    projects: [
      { extends: true, test: { name: 'unit', include: UNIT } },
      {
        extends: true,
        test: {
          name: 'server',
          include: ['**/*.test.ts'],
          exclude: [...defaultExclude, ...UNIT, ...BROWSER, ...SYSTEM],
          globalSetup: [POSTGRES],
        },
      },
      {
        extends: true,
        // React's production build, as users get it. The development build is several times slower.
        oxc: { jsx: { runtime: 'automatic', development: false } },
        test: {
          name: 'components',
          include: ['web/**/*.test.tsx'],
          environment: './web/testing/environment.ts',
          env: { NODE_ENV: 'production' },
          globalSetup: [POSTGRES],
        },
      },
      {
        extends: true,
        test: { name: 'browser', include: BROWSER, globalSetup: [BUILD, CHROMIUM, POSTGRES] },
      },
      { extends: true, test: { name: 'system', include: SYSTEM, globalSetup: [BUILD, SEAWEEDFS, POSTGRES] } },
    ],
  },
});
