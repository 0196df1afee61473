import type { Side } from '#domain/side.ts';

export const SIDE_LABELS: Record<Side, string> = {
  both: 'Both sides',
  buyer: 'Buyer side',
  seller: 'Seller side',
};

export const SIDE_OPTIONS = Object.entries(SIDE_LABELS).map(([value, label]) => ({ value, label }));
