/** The orders in which contracts can be listed. Ties go by closing date. */
export const ORDER_LABELS = {
  earliest: 'Earliest closing first',
  latest: 'Latest closing first',
  next: 'Next deadline first',
  overdue: 'Most overdue first',
  price: 'Highest price first',
  address: 'By address',
  client: 'By client',
  agent: 'By agent',
} as const;

export type ListOrder = keyof typeof ORDER_LABELS;

export const LIST_ORDERS = Object.keys(ORDER_LABELS) as ListOrder[];

/** How many contracts one request may name, to bring a long list up to date. */
export const MAX_CHANGED = 50;
