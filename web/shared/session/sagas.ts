import { createAction } from '@reduxjs/toolkit';
import { eventChannel, type SagaIterator } from 'redux-saga';
import { all, call, delay, fork, put, race, select, take, takeEvery, takeLeading } from 'redux-saga/effects';
import { api } from '#web/shared/api/api.ts';
import type { Identity } from './identity.ts';
import {
  agentChosen,
  agentLost,
  changedInAnotherTab,
  loggedIn,
  loggedInAgain,
  loggedOut,
  logoutRequested,
  type Session,
  selectInterrupted,
  selectSession,
  sessionEnded,
  tokensRefreshed,
} from './session.ts';
import { readSession, writeSession } from './storage.ts';
import { isNearExpiry } from './tokens.ts';

const CHECK_INTERVAL_MS = 60_000;

// Only these errors end the session. After a network or provider failure, the next check tries again.
const REFUSALS = [
  'NotAuthorizedException',
  'UserNotFoundException',
  'UserNotConfirmedException',
  'PasswordResetRequiredException',
  'InvalidParameterException',
  'ResourceNotFoundException',
];

type LoadIdentity = () => Promise<Identity>;

const refreshRequested = createAction('session/refreshRequested');
const refreshSettled = createAction('session/refreshSettled');

/** Asks for a token refresh, and waits until it has succeeded or failed. Concurrent callers share one request. */
export function* awaitRefresh(): SagaIterator {
  yield all([take(refreshSettled.type), put(refreshRequested())]);
}

/** Waits until somebody is logged in, in this tab or another. */
export function* awaitLogin(): SagaIterator {
  while (!(yield select(selectSession))) yield take([loggedIn.type, changedInAnotherTab.type]);
}

function* refresh(loadIdentity: LoadIdentity): SagaIterator {
  const session: Session | null = yield select(selectSession);
  if (!session) return;
  if (!session.refreshToken || session.refreshTokenExp <= Date.now()) return yield put(sessionEnded(null));
  try {
    const identity: Identity = yield call(loadIdentity);
    yield put(tokensRefreshed(yield call(identity.refresh, session.refreshToken)));
  } catch (error) {
    if (error instanceof Error && REFUSALS.includes(error.name))
      yield put(sessionEnded(`Error: ${error.message}`));
  }
}

function* refreshUnlessReplaced(loadIdentity: LoadIdentity): SagaIterator {
  // Cancels the refresh if the session ends or changes, so that its tokens cannot end up in the next session.
  yield race([
    call(refresh, loadIdentity),
    take([sessionEnded.type, loggedOut.type, loggedInAgain.type, changedInAnotherTab.type]),
  ]);
  yield put(refreshSettled());
}

function* checkTokens(): SagaIterator {
  while (true) {
    const session: Session | null = yield select(selectSession);
    const now = Date.now();
    if (session?.refreshToken && session.refreshTokenExp <= now) yield put(sessionEnded(null));
    else if (session && isNearExpiry(session.idToken, now)) yield put(refreshRequested());
    yield delay(CHECK_INTERVAL_MS);
  }
}

function* save(): SagaIterator {
  const session: Session | null = yield select(selectSession);
  if (session) writeSession(session);
}

/** Resets the API cache at logout and when another user logs in. It is kept when a session merely expires. */
function* guardCache(): SagaIterator {
  let owner: string | undefined;
  while (true) {
    const session: Session | null = yield select(selectSession);
    const interrupted: ReturnType<typeof selectInterrupted> = yield select(selectInterrupted);
    const email = (session ?? interrupted)?.email;
    if (owner && owner !== email) yield put(api.util.resetApiState());
    owner = email;
    yield take([loggedIn.type, loggedOut.type, changedInAnotherTab.type]);
  }
}

function* logOut(loadIdentity: LoadIdentity): SagaIterator {
  const session: Session | null = yield select(selectSession);
  if (!session) return;
  yield put(loggedOut());
  try {
    const identity: Identity = yield call(loadIdentity);
    yield call(identity.logOut, session.refreshToken);
  } catch {
    // Ignored: the tokens are already gone from this browser, and logging out must work offline.
  }
}

function* followOtherTab(): SagaIterator {
  yield put(changedInAnotherTab(readSession()));
}

export function* sessionSaga(loadIdentity: LoadIdentity): SagaIterator {
  const storageEvents = eventChannel<StorageEvent>((emit) => {
    window.addEventListener('storage', emit);
    return () => window.removeEventListener('storage', emit);
  });
  yield takeEvery(storageEvents, followOtherTab);
  yield takeEvery(
    [loggedIn.type, loggedInAgain.type, tokensRefreshed.type, agentChosen.type, agentLost.type],
    save,
  );
  yield takeEvery([sessionEnded.type, loggedOut.type], () => localStorage.clear());
  // Unsent messages are kept there. They outlast a session that merely ends.
  yield takeEvery(loggedOut.type, () => sessionStorage.clear());
  yield fork(guardCache);
  yield takeEvery(logoutRequested.type, logOut, loadIdentity);
  yield takeLeading(refreshRequested.type, refreshUnlessReplaced, loadIdentity);
  yield call(checkTokens);
}
