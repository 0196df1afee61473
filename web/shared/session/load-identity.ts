import type { ThunkDispatch, UnknownAction } from '@reduxjs/toolkit';
import { configApi } from '#web/shared/api/config.ts';
import { failureOf } from '#web/shared/api/failure.ts';
import type { Identity } from './identity.ts';
import { endingKeys } from './pool-keys.ts';

/** Loads the identity client. The Cognito library is large and seldom needed, so it is fetched on first use. */
export async function loadIdentity(
  dispatch: ThunkDispatch<never, unknown, UnknownAction>,
): Promise<Identity> {
  const { connectIdentity } = await import('./identity.ts');
  // Requested after the import: logout resets the cache in the tick that calls this, which would cancel it.
  const { data, error } = await dispatch(configApi.endpoints.config.initiate());
  if (!data) throw new Error(failureOf(error).message);
  const { endpoint, userPoolId, clientId, isPool } = data.identity;
  const identity = connectIdentity({ endpoint, UserPoolId: userPoolId, ClientId: clientId });
  return isPool ? endingKeys(identity, dispatch) : identity;
}
