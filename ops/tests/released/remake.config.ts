import { mergeConfig } from 'vitest/config';
import suite from '../../../vitest.config.ts';

// `npm run freeze`. It borrows the tests' Postgres and doubles, and is no part of the suite.
export default mergeConfig(suite, { test: { include: ['ops/tests/released/testing/remake.ts'] } });
