/** The answer to a request that needs a view which an upgrade is still rebuilding. */
export const LISTS_REBUILDING =
  'The lists are being rebuilt after an upgrade. Nothing is lost. Please try again in a few minutes.';
