import { StrictMode, startTransition } from 'react';
import { createRoot } from 'react-dom/client';
import { Provider } from 'react-redux';
import { RouterProvider } from 'react-router-dom';
import { registerServiceWorker } from '#web/features/offline/register-service-worker.ts';
import { Theme } from '#web/ui/theme/theme.tsx';
import { firstScreen } from './first-screen.ts';
import { giveWay } from './give-way.ts';
import { createRouter } from './router.tsx';
import { createStore } from './store.ts';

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
