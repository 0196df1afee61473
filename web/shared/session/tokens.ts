export interface Tokens {
  idToken: string;
  accessToken: string;
  refreshToken: string;
}

const REFRESH_TOKEN_LIFETIME_MS = 2_505_600_000;
const REFRESH_MARGIN_MS = 120_000;

/** Only the server checks the signature. A token that cannot be read has no claims, and so counts as long expired. */
function claimsOf(token: string): {
  iat?: number;
  exp?: number;
  auth_time?: number;
  name?: string;
  origin_jti?: string;
} {
  try {
    const payload = atob((token.split('.')[1] ?? '').replaceAll('-', '+').replaceAll('_', '/'));
    return JSON.parse(new TextDecoder().decode(Uint8Array.from(payload, (byte) => byte.charCodeAt(0)))) ?? {};
  } catch {
    return {};
  }
}

const claimInMs = (token: string, claim: 'iat' | 'exp' | 'auth_time'): number =>
  Number(claimsOf(token)[claim]) * 1000 || 0;

export const nameIn = (idToken: string): string | undefined => claimsOf(idToken).name;

export const sessionIdIn = (idToken: string): string | undefined => claimsOf(idToken).origin_jti;

export const loggedInAt = (idToken: string): number => claimInMs(idToken, 'auth_time');

export const refreshTokenExpiry = (idToken: string): number =>
  claimInMs(idToken, 'iat') + REFRESH_TOKEN_LIFETIME_MS;

export const isNearExpiry = (idToken: string, now: number): boolean =>
  claimInMs(idToken, 'exp') - now <= REFRESH_MARGIN_MS;
