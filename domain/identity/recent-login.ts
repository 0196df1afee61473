/** The second factor can be changed only this soon after logging in. */
export const RECENT_LOGIN_MS = 10 * 60_000;

/** Cognito has no exception name for this refusal, so the web app knows it by its message. */
export const LOG_IN_AGAIN = 'Log in again to change your second factor.';
