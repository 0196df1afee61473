import { type Action, isFulfilled, type UnknownAction } from '@reduxjs/toolkit';
import { QueryStatus } from '@reduxjs/toolkit/query';
import { buffers, type Channel, channel, type END, type SagaIterator } from 'redux-saga';
import { call, delay, flush, put, putResolve, race, select, take, takeMaybe } from 'redux-saga/effects';
import type { Notice } from '#command-api/daily-work/live/schemas.ts';
import { api, type ReplyMeta } from '#web/shared/api/api.ts';
import { resumed, selectIsPaused } from '#web/shared/api/live-pause.ts';
import { ANY_CONTRACT, contractTag } from '#web/shared/api/live-tags.ts';
import { awaitLogin, awaitRefresh } from '#web/shared/session/sagas.ts';
import { type Session, selectSession } from '#web/shared/session/session.ts';
import { isNearExpiry } from '#web/shared/session/tokens.ts';
import { patchLongLists } from './long-lists.ts';
import { openStream, type StreamMessage } from './stream.ts';

const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 30_000;
const REST_STEP_MS = 250;
const LONGEST_REST_MS = 4000;

const live = api.enhanceEndpoints({
  addTagTypes: ['Contract', 'ContractList', 'Brokerage', 'Subscriptions', 'Agents', 'Membership'],
});

const any = (notices: Notice[], flag: 'everything' | 'access_ended'): boolean =>
  notices.some((notice) => notice[flag]);

function refetchAll(notices: Notice[]): UnknownAction {
  return live.util.invalidateTags([
    'Contract',
    'ContractList',
    ...(any(notices, 'everything') ? (['Brokerage', 'Subscriptions', 'Agents'] as const) : []),
    ...(any(notices, 'access_ended') ? (['Membership'] as const) : []),
  ]);
}

const isReading = (state: { api: ReturnType<typeof api.reducer> }): boolean =>
  Object.values(state.api.queries).some((query) => query?.status === QueryStatus.pending);

function* refetchNamed(notices: Notice[]): SagaIterator {
  const ids = [...new Set(notices.flatMap(({ contract_ids }) => contract_ids))];
  // A reply that is under way may be older than the change, and decides whether its list is a long one.
  while (yield select(isReading)) yield take('*');
  yield put(live.util.invalidateTags([...ids.map(contractTag), ANY_CONTRACT]));
  // The types of `putResolve` know nothing of thunks.
  yield putResolve(patchLongLists(ids) as unknown as UnknownAction);
}

/** Refetches at once after the first notice, and backs off while more keep coming, as during an import. */
function* refetch(notices: Channel<Notice>): SagaIterator {
  for (let restMs = 0; ; ) {
    const waiting: Notice[] = yield flush(notices);
    restMs = Math.min((waiting.length > 0 ? restMs : 0) + REST_STEP_MS, LONGEST_REST_MS);
    if (waiting.length === 0) waiting.push(yield take(notices));
    while (yield select(selectIsPaused)) yield take(resumed.type);
    yield any(waiting, 'everything') ? put(refetchAll(waiting)) : call(refetchNamed, waiting);
    yield delay(restMs);
  }
}

const isWatched = (): boolean => navigator.onLine && !document.hidden;

function* until(isSo: () => boolean): SagaIterator {
  const listening = new AbortController();
  try {
    yield call(
      () =>
        new Promise<void>((resolve) => {
          const look = (): void => void (isSo() && resolve());
          for (const type of ['visibilitychange', 'online', 'offline'])
            window.addEventListener(type, look, { signal: listening.signal });
          look();
        }),
    );
  } finally {
    listening.abort();
  }
}

/** Connects, and reconnects with backoff. A hidden tab disconnects: all tabs share six connections to a server. */
function* listen(from: string, notices: Channel<Notice>): SagaIterator {
  let since = from;

  function* readStream(idToken: string): SagaIterator {
    const stream = openStream(idToken, since);
    try {
      while (true) {
        const message: StreamMessage | END = yield takeMaybe(stream);
        // An idle page sends no other request, so this is how it learns that its session has ended.
        if ('unauthorized' in message) yield call(awaitRefresh);
        if (!('id' in message)) return;
        since = message.id;
        // A loss of access applies at once, even while a form has paused live updates.
        yield message.notice.access_ended ? put(refetchAll([message.notice])) : put(notices, message.notice);
      }
    } finally {
      stream.close();
    }
  }

  for (let retryMs = FIRST_RETRY_MS; ; ) {
    yield call(awaitLogin);
    yield call(until, isWatched);
    const session: Session | null = yield select(selectSession);
    const [opened, before] = [Date.now(), since];
    // A token near its expiry is skipped: the session saga will refresh it before a later retry.
    if (session && !isNearExpiry(session.idToken, opened))
      yield race([call(readStream, session.idToken), call(until, () => !isWatched())]);
    const worked = since !== before || !isWatched() || Date.now() - opened > LAST_RETRY_MS;
    retryMs = worked ? FIRST_RETRY_MS : Math.min(retryMs * 2, LAST_RETRY_MS);
    if (yield select(selectSession)) yield delay(retryMs * (0.5 + Math.random() / 2));
  }
}

const positionOf = (action: Action): string | undefined =>
  isFulfilled(action) ? (action.meta as { baseQueryMeta?: ReplyMeta }).baseQueryMeta?.position : undefined;

/** Keeps the data on screen up to date, from the user's first API response until the cache is reset at logout. */
export function* liveSaga(): SagaIterator {
  while (true) {
    const firstReply: UnknownAction = yield take((action: Action) => positionOf(action) !== undefined);
    const notices = channel<Notice>(buffers.expanding());
    yield race([
      call(listen, positionOf(firstReply) ?? '', notices),
      call(refetch, notices),
      take(api.util.resetApiState.type),
    ]);
  }
}
