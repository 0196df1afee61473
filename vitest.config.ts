import { availableParallelism } from 'node:os';
import { defaultExclude, defineConfig, mergeConfig, type ViteUserConfig } from 'vitest/config';

const POSTGRES = 'ops/testing/setup/postgres.ts';
const BUILD = 'ops/testing/setup/build.ts';
const PROGRAMS = 'ops/testing/setup/reader-and-threads.ts';
const CHROMIUM = 'ops/testing/setup/chromium.ts';
const SEAWEEDFS = 'ops/testing/setup/seaweedfs.ts';

const UNIT = ['{domain,web}/**/*.test.ts'];
const BROWSER = ['ops/tests/browser/**/*.test.ts', 'ops/tests/sweep/text.test.ts'];
const SYSTEM = ['**/*.system.test.ts'];
const SYSTEM_BROWSER = ['ops/tests/browser/**/*.system.test.ts'];
const SYSTEM_BUCKET = ['ops/tests/document-stores.system.test.ts'];

/** Vitest runs a project's `globalSetup` only if some of its files are chosen, so a run prepares only what it needs. */
const project = (
  name: string,
  include: string[],
  globalSetup: string[],
  but: string[] = [],
): ViteUserConfig => ({
  test: {
    name,
    include,
    exclude: [...defaultExclude, ...but],
    globalSetup,
    // Loading the server anew for each file would take a fifth of the run. No test replaces a module.
    isolate: false,
    testTimeout: 60_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 20_000 } },
  },
});

export default defineConfig({
  test: {
    // Tests spend much of their time waiting on Postgres or a browser, so there is a worker more than cores.
    maxWorkers: Math.min(availableParallelism() + 1, 6),
    // React Router says this of the shell, which renders its outlet through `useRoutes` on purpose.
    onConsoleLog: (text) => !text.startsWith('You rendered descendant <Routes>'),
    // They start in the order of their names. The browser's files take longest, so they must not come last.
    projects: [
      project('unit', UNIT, []),
      project('server', ['**/*.test.ts'], [PROGRAMS, POSTGRES], [...UNIT, ...BROWSER, ...SYSTEM]),
      mergeConfig(project('components', ['**/*.test.tsx'], [PROGRAMS, POSTGRES]), {
        // React's production build, as users get it.
        oxc: { jsx: { runtime: 'automatic', development: false } },
        test: { environment: './web/testing/environment.ts', env: { NODE_ENV: 'production' } },
      }),
      project('browser', BROWSER, [BUILD, CHROMIUM, POSTGRES], SYSTEM),
      project('system-browser', SYSTEM_BROWSER, [BUILD, CHROMIUM, POSTGRES]),
      project('system-bucket', SYSTEM_BUCKET, [PROGRAMS, SEAWEEDFS, POSTGRES]),
      project('system-server', SYSTEM, [BUILD, POSTGRES], [...SYSTEM_BROWSER, ...SYSTEM_BUCKET]),
    ],
  },
});
