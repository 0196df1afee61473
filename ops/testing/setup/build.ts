export { ensureBuilt as setup } from '../../build/build.js';
