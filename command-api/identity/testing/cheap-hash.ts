import { scryptSync } from 'node:crypto';

/** A hash states its own cost, and at the real one the made-up users would take minutes of each run. */
export const cheapHash = (password) =>
  `scrypt$16$8$1$salt$${scryptSync(password, 'salt', 32, { N: 16 }).toString('base64url')}`;
