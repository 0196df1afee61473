import { StrictMode, startTransition } from 'react';
import { createRoot } from 'react-dom/client';
import { Provider } from 'react-redux';
import { RouterProvider } from 'react-router-dom';
import { registerServiceWorker } from '#web/features/offline/register-service-worker.ts';
import { Theme } from '#web/ui/theme/theme.tsx';
import { createRouter } from './router.tsx';
import { createStore } from './store.ts';

const root = document.getElementById('root');
if (!root) throw new Error('index.html has no #root.');

const [store, router] = [createStore(), createRouter()];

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
