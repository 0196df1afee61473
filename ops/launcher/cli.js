// `npm start`, `npm run demo` and `npm run cli`. The command runs in this very process, so signals and the
// exit code need no relaying.
import { ensureBuilt } from '../build/build.js';
import { prepare } from './steps.js';

await prepare(ensureBuilt);
await import('./closing-countdown.js');
