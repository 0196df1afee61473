import type { ThunkDispatch, UnknownAction } from '@reduxjs/toolkit';
import { configApi } from '../server/config.ts';
import { failureOf } from '../server/failure.ts';
import type { Identity } from './identity.ts';

/** A thunk. The Cognito client is large and seldom needed, so it is fetched on first use. */
export async function loadIdentity(
  dispatch: ThunkDispatch<never, unknown, UnknownAction>,
): Promise<Identity> {
  const { connectIdentity } = await import('./identity.ts');
  // Asked only now: logout empties the cache in the tick that calls this, which would cancel the request.
  const { data, error } = await dispatch(configApi.endpoints.config.initiate());
  if (!data) throw new Error(failureOf(error).message);
  const { endpoint, userPoolId, clientId } = data.identity;
  return connectIdentity({ endpoint, UserPoolId: userPoolId, ClientId: clientId });
}
