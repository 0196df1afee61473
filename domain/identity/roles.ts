/** The role picked at login only chooses a view. Rights come from the verified e-mail. */
export const ROLES = ['Agent', 'Transaction Coordinator', 'Buyer', 'Seller'] as const;

export type Role = (typeof ROLES)[number];

export const isRole = (text: unknown): text is Role => ROLES.some((role) => role === text);
