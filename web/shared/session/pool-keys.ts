// A Cognito pool does not tell our server when someone shuts others out of their account, so the app does.
import type { ThunkAction, ThunkDispatch, UnknownAction } from '@reduxjs/toolkit';
import { api } from '#web/shared/api/api.ts';
import type { Identity } from './identity.ts';
import { type SessionState, selectSession } from './session.ts';

type Thunk<Result> = ThunkAction<Result, { session: SessionState }, unknown, UnknownAction>;

const { revokeAllKeys } = api.injectEndpoints({
  endpoints: (build) => ({
    revokeAllKeys: build.mutation<object, void>({
      query: () => ({ url: '/api-keys/revoke-all', method: 'POST' }),
    }),
  }),
}).endpoints;

// In session storage, since a logout clears local storage.
const debtOf = (email: string): string => `keysToEnd:${email.toLowerCase()}`;

/** Ends the user's API keys if this tab still owes that. Resolves to false if it failed. */
export const endOwedKeys: Thunk<Promise<boolean>> = async (dispatch, getState) => {
  const email = selectSession(getState())?.email;
  if (!email || !sessionStorage.getItem(debtOf(email))) return true;
  if ((await dispatch(revokeAllKeys.initiate())).error) return false;
  sessionStorage.removeItem(debtOf(email));
  return true;
};

const endKeysNow: Thunk<Promise<void>> = async (dispatch, getState) => {
  sessionStorage.setItem(debtOf(selectSession(getState())?.email ?? ''), 'yes');
  if (!(await dispatch(endOwedKeys)))
    throw new Error('That worked, but your API keys could not be ended. Reload this page to try again.');
};

/** After a reset nobody is logged in, so the keys end at the login that follows. */
export function endingKeys(
  pool: Identity,
  dispatch: ThunkDispatch<{ session: SessionState }, unknown, UnknownAction>,
): Identity {
  return {
    ...pool,
    changePassword: (...request) => pool.changePassword(...request).then(() => dispatch(endKeysNow)),
    logOutEverywhere: (...request) => pool.logOutEverywhere(...request).then(() => dispatch(endKeysNow)),
    resetPassword: (email, ...rest) =>
      pool.resetPassword(email, ...rest).then(() => sessionStorage.setItem(debtOf(email), 'yes')),
  };
}
