import { type BaseQueryFn, createApi, type FetchArgs, fetchBaseQuery } from '@reduxjs/toolkit/query/react';
import { type SessionState, selectSession } from '../session/session.ts';
import { isNearExpiry } from '../session/tokens.ts';
import { fetchOrTakeEarly } from './early-request.ts';
import { type Failure, toFailure } from './failure.ts';

/** What the store hands to every request. */
export interface ApiExtra {
  refreshTokens(): Promise<void>;
}

export interface EndpointOptions {
  /** Sent without a token, and so never held up by a refresh. */
  public?: boolean;
}

export interface ReplyMeta {
  /** How far the log had come before the reply was made. */
  position: string | undefined;
}

const send = fetchBaseQuery({ baseUrl: '/api', timeout: 30_000, fetchFn: fetchOrTakeEarly });

const request: BaseQueryFn<FetchArgs, unknown, Failure, EndpointOptions, ReplyMeta> = async (
  args,
  context,
  options,
) => {
  const { refreshTokens } = context.extra as ApiExtra;
  const idToken = (): string | undefined =>
    options?.public ? undefined : selectSession(context.getState() as { session: SessionState })?.idToken;
  const attempt = async (token?: string): Promise<Awaited<ReturnType<typeof send>>> =>
    send({ ...args, headers: { ...args.headers, authorization: token && `Bearer ${token}` } }, context, {});

  // Timers stop while a laptop sleeps, so the regular check may not have run.
  const held = idToken();
  if (held && isNearExpiry(held, Date.now())) await refreshTokens();

  const sent = idToken();
  // The screen that was on show when the session ended asks once more, as its cache is emptied.
  if (!sent && !options?.public)
    return { error: { status: 401, message: 'Please log in again.', fields: {} } };
  let result = await attempt(sent);
  if (sent && result.error?.status === 401) {
    await refreshTokens();
    if (idToken()) result = await attempt(idToken());
  }
  if (result.error) return { error: toFailure(result.error) };
  return {
    data: result.data,
    meta: { position: result.meta?.response?.headers.get('log-position') ?? undefined },
  };
};

/** Each feature adds its own endpoints with `injectEndpoints`, and its tags with `enhanceEndpoints`. */
export const api = createApi({ baseQuery: request, refetchOnReconnect: true, endpoints: () => ({}) });
