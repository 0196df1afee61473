import { randomBytes } from 'node:crypto';

/** It lets people and secret scanners tell a key at sight. */
export const KEY_PREFIX = 'ccd_key_';

/** 256 random bits cannot be guessed, so a fast hash is enough to store them. */
export const newSecret = (): string => `${KEY_PREFIX}${randomBytes(32).toString('hex')}`;
