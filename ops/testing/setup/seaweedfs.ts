import { findWeed, NO_WEED } from '../../launcher/find-weed.js';

export { ensureWeed as setup } from '../../launcher/install-weed.js';

/** Said last, so that it is not lost above the results. */
export function teardown() {
  if (!findWeed()) console.error(`\n${NO_WEED}`);
}
