import { type Action, isRejectedWithValue } from '@reduxjs/toolkit';
import type { SagaIterator } from 'redux-saga';
import { call, delay, put, select, take } from 'redux-saga/effects';
import { api } from './api.ts';
import { type Failure, isRebuilding } from './failure.ts';
import { resumed, selectIsPaused } from './live-pause.ts';

const LOOK_EVERY_MS = 3000;

const metRebuild = (action: Action): boolean =>
  isRejectedWithValue(action) && isRebuilding(action.payload as Failure);

async function areViewsBack(): Promise<boolean> {
  const health: { rebuilding?: string[] } = await fetch('/api/health')
    .then((response) => response.json())
    .catch(() => ({}));
  return health.rebuilding?.length === 0;
}

/** Once a request has met an upgrade's rebuild, waits for its end, and loads the page's data again as after a reconnection. */
export function* rebuildingSaga(): SagaIterator {
  while (true) {
    yield take(metRebuild);
    do yield delay(LOOK_EVERY_MS);
    while (!(yield call(areViewsBack)));
    while (yield select(selectIsPaused)) yield take(resumed.type);
    yield put(api.internalActions.onOnline());
  }
}
