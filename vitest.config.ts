import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

/** Begins with the tests that start processes and browsers, so that no core idles while one of them ends the run. */
class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const isSlow = ({ moduleId }: TestSpecification): number =>
      Number(moduleId.startsWith(join(this.ctx.config.root, 'ops')));
    return (await super.sort(files)).sort((a, b) => isSlow(b) - isSlow(a));
  }
}

/** Each new server's code is optimized anew, which at V8's own pace is a sixth of a worker's time. */
const THRIFTY_V8 = [
  '--interrupt-budget=1000000',
  '--no-turbo-inlining',
  '--min-semi-space-size=32',
  '--max-semi-space-size=32',
];

export default defineConfig({
  test: {
    globalSetup: 'ops/testing/global-setup.ts',
    // Tests spend much of their time waiting on Postgres or a browser, so there is a worker more than cores.
    maxWorkers: Math.min(availableParallelism() + 1, 6),
    // Loading the server anew for each file would take a fifth of the run. No test replaces a module.
    isolate: false,
    // Node refuses a flag that its V8 does not know, and these change between versions.
    execArgv: process.version.startsWith('v20.') ? THRIFTY_V8 : [],
    sequence: { sequencer: SlowFirst },
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
