import { combineSlices, configureStore, type Store } from '@reduxjs/toolkit';
import { setupListeners } from '@reduxjs/toolkit/query';
import createSagaMiddleware from 'redux-saga';
import { liveSaga } from '#web/features/daily-work/live/saga.ts';
import { type ApiExtra, api } from '#web/shared/api/api.ts';
import { pauseSlice } from '#web/shared/api/live-pause.ts';
import { rebuildingSaga } from '#web/shared/api/rebuilding-saga.ts';
import { finishingSlice } from '#web/shared/contract/completion/finishing.ts';
import { loadIdentity } from '#web/shared/session/load-identity.ts';
import { awaitLogin, awaitRefresh, sessionSaga } from '#web/shared/session/sagas.ts';
import { sessionSlice } from '#web/shared/session/session.ts';
import { readSession } from '#web/shared/session/storage.ts';

export function createStore(): Store {
  const sagas = createSagaMiddleware();
  const extraArgument: ApiExtra = {
    refreshTokens: () => sagas.run(awaitRefresh).toPromise(),
    nextLogin: () => sagas.run(awaitLogin).toPromise(),
  };
  const store = configureStore({
    reducer: combineSlices(sessionSlice, pauseSlice, finishingSlice, api),
    preloadedState: { session: { current: readSession(), error: null } },
    middleware: (defaults) => defaults({ thunk: { extraArgument } }).concat(api.middleware, sagas),
    devTools: import.meta.env.DEV,
  });
  setupListeners(store.dispatch);
  sagas.run(sessionSaga, () => loadIdentity(store.dispatch));
  sagas.run(liveSaga);
  sagas.run(rebuildingSaga);
  return store;
}
