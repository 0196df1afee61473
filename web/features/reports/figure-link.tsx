import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import type { Figure } from '#domain/reports/tally.ts';

/** Returns the URL that lists the contracts behind a figure. */
export type PathTo = (key: string) => string;

interface FigureLinkProps {
  figure: Figure;
  pathTo: PathTo;
  children: ReactNode;
}

/** Opens a figure's contracts, if it has any. */
export function FigureLink({ figure, pathTo, children }: FigureLinkProps): ReactNode {
  return figure.count > 0 ? <Link to={pathTo(figure.key)}>{children}</Link> : children;
}
