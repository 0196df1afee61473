import {
  type BaseQueryApi,
  type BaseQueryFn,
  createApi,
  type FetchArgs,
  fetchBaseQuery,
} from '@reduxjs/toolkit/query/react';
import {
  type SessionState,
  secondFactorDemanded,
  selectInterrupted,
  selectSession,
} from '#web/shared/session/session.ts';
import { isNearExpiry } from '#web/shared/session/tokens.ts';
import { type Failure, lacksSecondFactor, toFailure } from './failure.ts';

/** The thunk extra argument, which the store passes to every request. */
export interface ApiExtra {
  refreshTokens(): Promise<void>;
  nextLogin(): Promise<void>;
}

export interface EndpointOptions {
  /** Sent without a token, and so never held up by a refresh. */
  public?: boolean;
}

export interface ReplyMeta {
  /** The event log's position when the response was made. Live updates start from it. */
  position: string | undefined;
}

const send = fetchBaseQuery({ baseUrl: '/api', timeout: 30_000 });

const SESSION_OVER: Failure = {
  status: 401,
  message: 'Your session had ended, so this was not done. Please try again.',
  fields: {},
};

type Result = Awaited<ReturnType<typeof send>>;

/** Sends a request with the user's token, and retries once after a 401. Returns undefined if there is no session. */
async function sendAsUser(args: FetchArgs, context: BaseQueryApi): Promise<Result | undefined> {
  const { refreshTokens, nextLogin } = context.extra as ApiExtra;
  const state = (): { session: SessionState } => context.getState() as { session: SessionState };
  const asker = (selectSession(state()) ?? selectInterrupted(state()))?.email;

  async function attempt(): Promise<Result | undefined> {
    // While the user is logged out, a detached page's queries wait. A failure would replace its form with an error.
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
  if (result.error) {
    const error = toFailure(result.error);
    if (lacksSecondFactor(error)) context.dispatch(secondFactorDemanded());
    return { error };
  }
  return {
    data: result.data,
    meta: { position: result.meta?.response?.headers.get('log-position') ?? undefined },
  };
};

/** Each feature adds its own endpoints with `injectEndpoints`, and its tags with `enhanceEndpoints`. */
export const api = createApi({ baseQuery: request, refetchOnReconnect: true, endpoints: () => ({}) });
