import { type ReactNode, useEffect, useRef } from 'react';
import { ScrollRestoration, useLocation, useNavigation } from 'react-router-dom';
import { useOwedKeyEnding } from '#web/features/api-keys/owed-ending.ts';
import { FooterNotice } from '#web/features/billing/footer-notice.tsx';
import { HiddenFilesNotice } from '#web/features/brokerages/hidden-files-notice.tsx';
import { BrokerageNotice } from '#web/features/brokerages/home-notice.tsx';
import { NotDoneNotice } from '#web/features/daily-work/today/not-done-notice.tsx';
import { useSavingGuard } from '#web/features/daily-work/today/use-saving-guard.ts';
import { SetAsideNotice } from '#web/features/history/set-aside/set-aside-notice.tsx';
import { ConnectionBanner } from '#web/features/site/offline/connection-banner.tsx';
import { MembershipCheck } from '#web/features/teams/membership.ts';
import { ReceivedInvitations } from '#web/features/teams/received-invitations.tsx';
import { useSession } from '#web/shared/session/session.ts';
import { Notice } from '#web/shared/ui/notice.tsx';
import { PRODUCT_NAME } from '#web/shared/ui/page.tsx';
import { QuickLinks } from './quick-links.tsx';
import { Screen } from './screen.tsx';
import classes from './shell.module.css';
import { Sidebar } from './sidebar.tsx';
import { VisitorHeader } from './visitor-header.tsx';

/** The lists and reports. They leave out records whose stream is damaged, so they show a notice about those. */
const LISTS = /^\/(?:today|\w+-contracts|plans|brokerage.*|reports.*)?$/;

/** The pages that show the work of all of a coordinator's agents. */
const ACROSS_AGENTS = ['/today', '/files', '/calendar'];

/** The pages that a broker could take for the whole office's. */
const OWN_CONTRACTS = ['/', '/files', '/calendar'];

/** The pages on which an agent's day starts. */
const STARTS = ['/', '/today', '/brokerage'];

export function Shell(): ReactNode {
  const { pathname, state } = useLocation();
  const session = useSession();
  const navigating = useNavigation().state !== 'idle';
  const main = useRef<HTMLElement>(null);
  const shown = useRef(pathname);
  useOwedKeyEnding();
  useSavingGuard();

  // After a navigation, keyboard and screen reader users start at the new content, as after a page load.
  useEffect(() => {
    if (shown.current !== pathname && !state?.isSamePage) main.current?.focus({ preventScroll: true });
    shown.current = pathname;
  }, [pathname, state]);

  return (
    <div className={classes.shell} data-navigating={navigating} data-logged-in={session !== null}>
      <a href="#content" className={classes.skip}>
        Skip to content
      </a>
      <ConnectionBanner />
      <MembershipCheck key={pathname} />
      {session ? <Sidebar session={session} /> : <VisitorHeader />}
      <main id="content" ref={main} tabIndex={-1} className={classes.main}>
        {/* The success message of a form that navigated here after saving. */}
        {state?.done && (
          <div className={`${classes.done} no-print`}>
            <Notice kind="success">{state.done}</Notice>
          </div>
        )}
        {OWN_CONTRACTS.includes(pathname) && <BrokerageNotice className={`${classes.done} no-print`} />}
        {session?.role === 'Agent' && STARTS.includes(pathname) && (
          <ReceivedInvitations className={`${classes.done} no-print`} />
        )}
        {LISTS.test(pathname) && <SetAsideNotice className={classes.done ?? ''} />}
        {ACROSS_AGENTS.includes(pathname) && <HiddenFilesNotice className={classes.done ?? ''} />}
        {/* Today has it at its foot. */}
        {session && pathname !== '/today' && <NotDoneNotice className={`${classes.done} no-print`} />}
        <Screen />
      </main>
      <footer className={classes.footer}>
        <FooterNotice />
        <p>
          © {new Date().getFullYear()} {PRODUCT_NAME}
        </p>
        <QuickLinks />
      </footer>
      {/* Every page that is opened directly has the key "default", so the path is added to tell them apart. */}
      <ScrollRestoration getKey={({ key, pathname }) => key + pathname} />
    </div>
  );
}
