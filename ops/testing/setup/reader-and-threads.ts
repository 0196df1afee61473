export { ensureReaderAndThreadsBuilt as setup } from '../../build/build.js';
