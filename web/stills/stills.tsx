// A still is a screen as it looks before any request, rendered when the app is built. It has links, and no buttons,
// since nothing would answer them.
import type { ReactNode } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { StaticRouter } from 'react-router-dom';
import header from '#web/app/header.module.css';
import { Logo } from '#web/app/logo.tsx';
import shell from '#web/app/shell.module.css';
import type { Still } from '#web/app/show-still.ts';
import { Pitch } from '#web/features/landing/pitch.tsx';
import { Loading } from '#web/ui/states.tsx';
import { Theme } from '#web/ui/theme/theme.tsx';

function Frame({ loggedIn = false, children }: { loggedIn?: boolean; children: ReactNode }): ReactNode {
  return (
    <div className={shell.shell} data-later>
      <div className={header.header}>
        <div className={header.bar} data-open={false} data-logged-in={loggedIn}>
          <Logo loggedIn={loggedIn} />
          <div className={header.menu} />
        </div>
      </div>
      <div className={shell.main}>{children}</div>
    </div>
  );
}

const STILLS: Record<Still, ReactNode> = {
  landing: (
    <Frame>
      <Pitch billing={undefined} delivery="" />
    </Frame>
  ),
  'logged-in': (
    <Frame loggedIn>
      <Loading />
    </Frame>
  ),
  'logged-out': (
    <Frame>
      <Loading />
    </Frame>
  ),
};

export function renderStills(): [name: string, markup: string][] {
  return Object.entries(STILLS).map(([name, still]) => [
    name,
    renderToStaticMarkup(
      <StaticRouter location="/">
        <Theme>{still}</Theme>
      </StaticRouter>,
    ),
  ]);
}
