import { IconHistory } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import classes from './past-banner.module.css';

interface PastBannerProps {
  title: string;
  /** The way back to the present. */
  action: ReactNode;
  children?: ReactNode;
}

/** Stays in view, so that the past is never taken for the present. */
export function PastBanner({ title, action, children }: PastBannerProps): ReactNode {
  return (
    <div className={classes.past} role="status">
      <IconHistory size={22} aria-hidden />
      <p>
        <strong>{title}</strong> <span>{children}</span>
      </p>
      <div className="no-print">{action}</div>
    </div>
  );
}
