// `npm run bench`, `chaos` and `pictures`: programs of the checkout, which are not shipped. The first argument names one.
import { ensureToolBuilt } from '../build/build.js';
import { prepare } from './steps.js';

const [tool = ''] = process.argv.splice(2, 1);
await prepare(() => ensureToolBuilt(tool));
process.setSourceMapsEnabled(true);
await import(new URL(`../../dist/${tool}/main.js`, import.meta.url).href);
