import { Button, VisuallyHidden } from '@mantine/core';
import { IconCloudOff, IconHourglass, type TablerIcon } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { LISTS_REBUILDING } from '#domain/rebuilding.ts';
import { usePageTitle } from './page.tsx';
import classes from './states.module.css';

export function Loading(): ReactNode {
  return (
    <div className={classes.loading} role="status">
      <VisuallyHidden>Loading...</VisuallyHidden>
      {[1, 2, 3, 4].map((row) => (
        <div key={row} className={classes.bone} />
      ))}
    </div>
  );
}

interface StateProps {
  icon: TablerIcon;
  title: string;
  children?: ReactNode;
  action?: ReactNode;
}

export function Empty({ icon: Icon, title, children, action }: StateProps): ReactNode {
  return (
    <div className={classes.empty}>
      <Icon className={classes.icon} stroke={1.5} aria-hidden />
      <h2>{title}</h2>
      <p>{children}</p>
      {action && <div className={classes.actions}>{action}</div>}
    </div>
  );
}

/** It needs no button: `rebuildingSaga` loads the list once it is back. */
function Rebuilding(): ReactNode {
  return (
    <div role="status">
      <Empty icon={IconHourglass} title="Lists are being rebuilt">
        This follows an upgrade, and nothing is lost. You can still add a contract, or open one from a link
        and work on it. The list will appear here by itself.
      </Empty>
    </div>
  );
}

export function LoadFailure({ message, retry }: { message: string; retry: () => void }): ReactNode {
  if (message === LISTS_REBUILDING) return <Rebuilding />;
  return (
    <div className={classes.empty} role="alert">
      <IconCloudOff className={classes.icon} stroke={1.5} aria-hidden />
      <p>
        <em>{message}</em>
      </p>
      <Button variant="default" onClick={retry}>
        Try again
      </Button>
    </div>
  );
}

/** A whole page that says why there is nothing to show, with a link or button to go on. */
export function DeadEnd({ icon: Icon, title, children, action }: StateProps): ReactNode {
  usePageTitle(title);
  return (
    <div className={classes.state}>
      <Icon className={classes.icon} stroke={1.5} aria-hidden />
      <h1>{title}</h1>
      {children && <p>{children}</p>}
      {action ?? (
        <Button component={Link} to="/">
          Go Home
        </Button>
      )}
    </div>
  );
}
