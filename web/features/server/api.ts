import {
  type BaseQueryApi,
  type BaseQueryFn,
  createApi,
  type FetchArgs,
  fetchBaseQuery,
} from '@reduxjs/toolkit/query/react';
import { type SessionState, selectInterrupted, selectSession } from '../session/session.ts';
import { isNearExpiry } from '../session/tokens.ts';
import { type Failure, toFailure } from './failure.ts';

/** What the store hands to every request. */
export interface ApiExtra {
  refreshTokens(): Promise<void>;
  nextLogin(): Promise<void>;
}

export interface EndpointOptions {
  /** Sent without a token, and so never held up by a refresh. */
  public?: boolean;
}

export interface ReplyMeta {
  /** How far the log had come before the reply was made. */
  position: string | undefined;
}

const send = fetchBaseQuery({ baseUrl: '/api', timeout: 30_000 });

const SESSION_OVER: Failure = {
  status: 401,
  message: 'Your session had ended, so this was not done. Please try again.',
  fields: {},
};

type Result = Awaited<ReturnType<typeof send>>;

/** Gives nothing when there is no session to send it in. */
async function sendAsUser(args: FetchArgs, context: BaseQueryApi): Promise<Result | undefined> {
  const { refreshTokens, nextLogin } = context.extra as ApiExtra;
  const state = (): { session: SessionState } => context.getState() as { session: SessionState };
  const asker = (selectSession(state()) ?? selectInterrupted(state()))?.email;

  async function attempt(): Promise<Result | undefined> {
    // A page that is set aside would replace its form with the failure, so its reads wait.
    if (context.type === 'query' && selectInterrupted(state())) await nextLogin();
    const session = selectSession(state());
    if (!session || session.email !== asker) return undefined;
    const headers = { ...args.headers, authorization: `Bearer ${session.idToken}` };
    return send({ ...args, headers }, context, {});
  }

  // Timers stop while a laptop sleeps, so the regular check may not have run.
  const held = selectSession(state())?.idToken;
  if (held && isNearExpiry(held, Date.now())) await refreshTokens();

  const result = await attempt();
  if (result?.error?.status !== 401) return result;
  await refreshTokens();
  return attempt();
}

const request: BaseQueryFn<FetchArgs, unknown, Failure, EndpointOptions, ReplyMeta> = async (
  args,
  context,
  options,
) => {
  const result = await (options?.public ? send(args, context, {}) : sendAsUser(args, context));
  if (!result) return { error: SESSION_OVER };
  if (result.error) return { error: toFailure(result.error) };
  return {
    data: result.data,
    meta: { position: result.meta?.response?.headers.get('log-position') ?? undefined },
  };
};

/** Each feature adds its own endpoints with `injectEndpoints`, and its tags with `enhanceEndpoints`. */
export const api = createApi({ baseQuery: request, refetchOnReconnect: true, endpoints: () => ({}) });
