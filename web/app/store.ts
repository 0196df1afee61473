import { combineSlices, configureStore, type Store } from '@reduxjs/toolkit';
import { setupListeners } from '@reduxjs/toolkit/query';
import createSagaMiddleware from 'redux-saga';
import { pauseSlice } from '#web/features/live/pause.ts';
import { liveSaga } from '#web/features/live/saga.ts';
import { type ApiExtra, api } from '#web/features/server/api.ts';
import { loadIdentity } from '#web/features/session/load-identity.ts';
import { awaitLogin, awaitRefresh, sessionSaga } from '#web/features/session/sagas.ts';
import { sessionSlice } from '#web/features/session/session.ts';
import { readSession } from '#web/features/session/storage.ts';

export function createStore(): Store {
  const sagas = createSagaMiddleware();
  const extraArgument: ApiExtra = {
    refreshTokens: () => sagas.run(awaitRefresh).toPromise(),
    nextLogin: () => sagas.run(awaitLogin).toPromise(),
  };
  const store = configureStore({
    reducer: combineSlices(sessionSlice, pauseSlice, api),
    preloadedState: { session: { current: readSession(), error: null } },
    middleware: (defaults) => defaults({ thunk: { extraArgument } }).concat(api.middleware, sagas),
    devTools: import.meta.env.DEV,
  });
  setupListeners(store.dispatch);
  sagas.run(sessionSaga, () => loadIdentity(store.dispatch));
  sagas.run(liveSaga);
  return store;
}
