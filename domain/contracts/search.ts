/** How many contracts a search gives at most. */
export const MAX_RESULTS = 20;
