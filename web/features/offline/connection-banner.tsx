import { Button } from '@mantine/core';
import { IconCloudOff, IconRefresh } from '@tabler/icons-react';
import { type ReactNode, useEffect, useRef, useSyncExternalStore } from 'react';
import { useLocation, useNavigationType } from 'react-router-dom';
import classes from './connection-banner.module.css';
import { useUpdate } from './use-update.ts';

function watchConnection(onChange: () => void): () => void {
  const listening = new AbortController();
  for (const event of ['online', 'offline'])
    window.addEventListener(event, onChange, { signal: listening.signal });
  return () => listening.abort();
}

/** A screen that has just been opened holds no typing, so that is the moment to load a new version unasked. */
function useReloadOnNextScreen(wanted: boolean): void {
  const { pathname } = useLocation();
  const type = useNavigationType();
  const shown = useRef(pathname);
  useEffect(() => {
    const opened = shown.current !== pathname && type === 'PUSH';
    shown.current = pathname;
    // A reload would cut short the request that ends the session.
    if (wanted && opened && pathname !== '/logout') window.location.reload();
  }, [wanted, pathname, type]);
}

/** Says that the device is offline, or that the server has a new version. */
export function ConnectionBanner(): ReactNode {
  const online = useSyncExternalStore(watchConnection, () => navigator.onLine);
  const outdated = useUpdate();
  useReloadOnNextScreen(online && outdated);
  return (
    <div className={`${classes.banner} no-print`} role="status">
      {!online && (
        <p data-offline>
          <IconCloudOff size={18} aria-hidden />
          <span>
            <strong>You are offline.</strong> What you see may be out of date, and nothing can be saved until
            you reconnect.
          </span>
        </p>
      )}
      {online && outdated && (
        <p>
          <IconRefresh size={18} aria-hidden />
          <span>
            <strong>A new version is ready.</strong> Save what you are editing first.
          </span>
          <Button size="xs" onClick={() => window.location.reload()}>
            Reload
          </Button>
        </p>
      )}
    </div>
  );
}
