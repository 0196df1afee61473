// What the identity provider knows of the account, cached like any other server data.
import type { BaseQueryApi } from '@reduxjs/toolkit/query';
import { type ApiExtra, api } from '#web/shared/api/api.ts';
import type { Failure } from '#web/shared/api/failure.ts';
import type { Device, FactorStatus, Identity } from '#web/shared/session/identity.ts';
import { loadIdentity } from '#web/shared/session/load-identity.ts';
import { type SessionState, selectSession } from '#web/shared/session/session.ts';
import { isNearExpiry } from '#web/shared/session/tokens.ts';
import { messageOf } from '../sign-in/sign-in-form.tsx';

async function ask<Data>(
  { dispatch, getState, extra }: BaseQueryApi,
  question: (identity: Identity, accessToken: string) => Promise<Data>,
): Promise<{ data: Data } | { error: Failure }> {
  const token = (): string => selectSession(getState() as { session: SessionState })?.accessToken ?? '';
  try {
    if (isNearExpiry(token(), Date.now())) await (extra as ApiExtra).refreshTokens();
    return {
      data: await question(await loadIdentity(dispatch as Parameters<typeof loadIdentity>[0]), token()),
    };
  } catch (error) {
    return { error: { status: 0, message: messageOf(error), fields: {} } };
  }
}

export const signInApi = api.enhanceEndpoints({ addTagTypes: ['SignIn'] }).injectEndpoints({
  endpoints: (build) => ({
    factorStatus: build.query<FactorStatus, void>({
      queryFn: (_, context) => ask(context, (identity, token) => identity.factorStatus(token)),
      providesTags: ['SignIn'],
      keepUnusedDataFor: 0,
    }),
    devices: build.query<Device[], void>({
      queryFn: (_, context) => ask(context, (identity, token) => identity.listDevices(token)),
      providesTags: ['SignIn'],
      keepUnusedDataFor: 0,
    }),
    endDevice: build.mutation<unknown, string>({
      queryFn: (key, context) => ask(context, (identity, token) => identity.endDevice(token, key)),
      invalidatesTags: ['SignIn'],
    }),
  }),
});

export const { useFactorStatusQuery, useDevicesQuery, useEndDeviceMutation } = signInApi;
