import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { Provider } from 'react-redux';
import { RouterProvider } from 'react-router-dom';
import { registerServiceWorker } from '#web/features/offline/register-service-worker.ts';
import { Theme } from '#web/ui/theme/theme.tsx';
import { createRouter } from './router.tsx';
import { createStore } from './store.ts';

// zod would try `eval`, which the content policy forbids. This is z.config, without loading zod before a form needs it.
Object.assign(globalThis, { __zod_globalConfig: { jitless: true } });

const root = document.getElementById('root');
if (!root) throw new Error('index.html has no #root.');

createRoot(root).render(
  <StrictMode>
    <Provider store={createStore()}>
      <Theme>
        <RouterProvider router={createRouter()} />
      </Theme>
    </Provider>
  </StrictMode>,
);

registerServiceWorker();
