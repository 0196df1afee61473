import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { Panel } from '#web/shared/ui/panel.tsx';
import classes from './reports.module.css';

interface FindingProps {
  title: string;
  /** The result in a few words. `about` says how it is counted. */
  headline: string;
  about: string;
  /** The list of the contracts that the headline counts. */
  to: string;
  /** If set, this text replaces the panel's content, because there is no data. */
  nothing: string | false;
  aside?: ReactNode;
  children: ReactNode;
}

export function Finding({ title, headline, about, to, nothing, aside, children }: FindingProps): ReactNode {
  return (
    <Panel title={title} aside={!nothing && aside}>
      {nothing ? (
        <p className={classes.nothing}>{nothing}</p>
      ) : (
        <>
          <p className={classes.finding}>
            <Link to={to} aria-label={`${headline}: ${title}`}>
              {headline}
            </Link>{' '}
            {about}
          </p>
          {children}
        </>
      )}
    </Panel>
  );
}
