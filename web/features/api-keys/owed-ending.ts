import type { ThunkDispatch, UnknownAction } from '@reduxjs/toolkit';
import { useEffect } from 'react';
import { useDispatch } from 'react-redux';
import { endOwedKeys } from '#web/shared/session/pool-keys.ts';
import { type SessionState, useSession } from '#web/shared/session/session.ts';

/** At each login and each load, ends the keys that a password reset in a Cognito pool has left. */
export function useOwedKeyEnding(): void {
  const dispatch = useDispatch<ThunkDispatch<{ session: SessionState }, unknown, UnknownAction>>();
  const email = useSession()?.email;
  useEffect(() => {
    if (email) dispatch(endOwedKeys);
  }, [email, dispatch]);
}
