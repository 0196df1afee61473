// Authenticator codes by RFC 6238, with Cognito's choices: SHA-1, six digits and 30 seconds.
import { Secret, TOTP } from 'otpauth';
import type { Instant } from '#domain/calendar/dates.ts';

export const newSecret = (): string => new Secret({ size: 20 }).base32;

export const isAppCode = (code: string): boolean => /^\d{6}$/.test(code);

/** The 30-second step that the code belongs to, or null if it is wrong. A phone's clock may be one step off. */
export function stepOf(code: string, secret: string, now: Instant): number | null {
  const timestamp = Date.parse(now);
  const drift = TOTP.validate({ token: code, secret: Secret.fromBase32(secret), timestamp, window: 1 });
  return drift === null ? null : TOTP.counter({ timestamp }) + drift;
}
