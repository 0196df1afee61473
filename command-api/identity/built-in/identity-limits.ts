import type { CodePurpose } from '#workers/identity/tables.ts';
import { DAY_MS, HOUR_MS, type Limit, MINUTE_MS } from '#workers/limits/limits.ts';
import type { Call } from './call.ts';
import type { Device } from './device.ts';

// Limits that a stranger can reach count whether or not the address has an account, so hitting one reveals nothing.

export const CODE_LIFETIME_MS: Record<CodePurpose, number> = { confirm: DAY_MS, reset: HOUR_MS };

// However low the API's limit is set, an office must still be able to sign up together.
const officeSize = (call: Call): number => Math.max(call.requestsPerMinute, 100);

export function codeMailsFromNetwork(call: Call): Limit {
  return { key: ['code-mails-from', call.network], max: officeSize(call), windowMs: HOUR_MS };
}

export function codeMailsTo(email: string): Limit[] {
  return [
    { key: ['code-mails-hourly', email], max: 5, windowMs: HOUR_MS },
    { key: ['code-mails-daily', email], max: 10, windowMs: DAY_MS },
  ];
}

/** The window starts after the code is created, so it never resets while the code is valid. */
export function triesOfCode(email: string, purpose: CodePurpose): Limit {
  return { key: ['code-tries', purpose, email], max: 5, windowMs: CODE_LIFETIME_MS[purpose] };
}

/** Wrong passwords and wrong codes together. */
export function wrongGuessesFromNetwork(call: Call): Limit {
  return { key: ['wrong-guesses-from', call.network], max: officeSize(call) / 2, windowMs: 15 * MINUTE_MS };
}

/** One network gets at most half of the account's hourly allowance, so it cannot lock the owner out. */
export function wrongPasswordsFor(email: string, call: Call): Limit[] {
  return [
    { key: ['wrong-passwords', email, call.network], max: 10, windowMs: 15 * MINUTE_MS },
    { key: ['wrong-passwords', email], max: 100, windowMs: HOUR_MS },
  ];
}

/** Only someone who knows the password can use these up, and neither a new login nor a reset restores them. */
export function wrongAppCodesFor(email: string): Limit[] {
  return [
    { key: ['wrong-app-codes', email], max: 5, windowMs: 15 * MINUTE_MS },
    { key: ['wrong-app-codes-daily', email], max: 20, windowMs: DAY_MS },
  ];
}

/** Counted apart, so that a thief's guesses at the app's code leave the owner a way in. */
export function wrongRecoveryCodesFor(email: string): Limit[] {
  return [{ key: ['wrong-recovery-codes', email], max: 5, windowMs: 15 * MINUTE_MS }];
}

/** New keys, tries at verifying one, and new recovery codes. */
export function factorChangesBy(email: string): Limit {
  return { key: ['factor-changes', email], max: 30, windowMs: HOUR_MS };
}

/** A program whose IP address keeps changing looks new each time. Its mail must not crowd out another device's. */
export function newDeviceMailsTo(email: string, { name, isBrowser }: Device): Limit {
  return {
    key: ['new-device-mails', email, name, String(isBrowser)],
    max: isBrowser ? 20 : 3,
    windowMs: DAY_MS,
  };
}
