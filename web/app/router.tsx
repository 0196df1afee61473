import { Button } from '@mantine/core';
import { IconMapOff, IconRefreshAlert } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { createBrowserRouter, type DataRouter, Navigate, Outlet, useLocation } from 'react-router-dom';
import { needsAgent, useSession } from '#web/features/session/session.ts';
import { DeadEnd, Loading } from '#web/ui/states.tsx';
import { type Access, ROUTES } from './routes.ts';
import { Shell } from './shell.tsx';

function Gate({ access }: { access: Access }): ReactNode {
  const session = useSession();
  const { pathname, search, hash } = useLocation();
  if (access === 'public') return <Outlet />;
  if (!session) return <Navigate to="/login" state={{ origin: pathname + search + hash }} replace />;
  if (access === 'with-agent' && needsAgent(session)) return <Navigate to="/select-agent" replace />;
  // Another record, or another user, starts with a fresh page.
  return <Outlet key={`${session.email} ${pathname}`} />;
}

function NotFound(): ReactNode {
  return (
    <DeadEnd icon={IconMapOff} title="Page Not Found">
      The page you are looking for does not exist.
    </DeadEnd>
  );
}

function Broken(): ReactNode {
  return (
    <DeadEnd
      icon={IconRefreshAlert}
      title="This page could not be shown"
      action={<Button onClick={() => window.location.reload()}>Reload</Button>}
    >
      You may be offline, or the app may just have been updated. Everything that you saved is safe.
    </DeadEnd>
  );
}

export function createRouter(): DataRouter {
  const screens = ROUTES.map(({ path, access, page }) => ({
    element: <Gate access={access} />,
    children: [{ path, lazy: async () => ({ Component: await page() }) }],
  }));
  return createBrowserRouter([
    {
      Component: Shell,
      children: [
        {
          ErrorBoundary: Broken,
          HydrateFallback: Loading,
          children: [...screens, { path: '*', Component: NotFound }],
        },
      ],
    },
  ]);
}
