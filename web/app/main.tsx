import { StrictMode, startTransition } from 'react';
import { createRoot } from 'react-dom/client';
import { Provider } from 'react-redux';
import { type DataRouter, RouterProvider } from 'react-router-dom';
import { registerServiceWorker } from '#web/features/offline/register-service-worker.ts';
import { Theme } from '#web/ui/theme/theme.tsx';
import { giveWay } from './give-way.ts';
import { createRouter } from './router.tsx';
import { createStore } from './store.ts';

const LONGEST_WAIT_MS = 500;

/** The still stays until the screen's code has come. If that is slow, the menu does not wait for it. */
async function firstScreen(router: DataRouter): Promise<void> {
  if (router.state.initialized) return;
  let unsubscribe = (): void => {};
  await new Promise<void>((resolve) => {
    unsubscribe = router.subscribe(({ initialized }) => initialized && resolve());
    setTimeout(resolve, LONGEST_WAIT_MS);
  });
  // The router keeps news for React only while nobody listens. A screen that came during the first render would be missed.
  unsubscribe();
}

async function run(root: HTMLElement): Promise<void> {
  await giveWay();
  const [store, router] = [createStore(), createRouter()];
  await firstScreen(router);
  // A transition is rendered in slices, so a slow phone stays responsive.
  startTransition(() =>
    createRoot(root).render(
      <StrictMode>
        <Provider store={store}>
          <Theme>
            <RouterProvider router={router} />
          </Theme>
        </Provider>
      </StrictMode>,
    ),
  );
  registerServiceWorker();
}

const root = document.getElementById('root');
if (!root) throw new Error('index.html has no #root.');
// Not awaited: the screens import this chunk, so they would wait for what waits for them.
void run(root);
