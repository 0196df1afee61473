import { IconArrowRight } from '@tabler/icons-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { NavLink } from 'react-router-dom';
import { usePageActions } from './page-actions.ts';
import classes from './tabs.module.css';

export interface Tab {
  label: string;
  to: string;
}

/** Router state that tells the shell to leave the focus on the tab. */
const SAME_PAGE = { isSamePage: true };

/** The parts of one page, each with its own address. */
export function Tabs({ label, tabs }: { label: string; tabs: readonly Tab[] }): ReactNode {
  usePageActions(tabs.map((tab) => ({ label: `Go to ${tab.label}`, icon: IconArrowRight, to: tab.to })));
  const nav = useRef<HTMLElement>(null);
  // On a phone the tabs may scroll, and a page can open at the last of them.
  useEffect(() => {
    if (nav.current?.lastElementChild?.hasAttribute('aria-current'))
      nav.current.scrollLeft = nav.current.scrollWidth;
  }, []);
  return (
    <nav ref={nav} className={`${classes.tabs} no-print`} aria-label={label}>
      {tabs.map(({ label, to }) => (
        <NavLink key={to} to={to} end state={SAME_PAGE} preventScrollReset>
          {label}
        </NavLink>
      ))}
    </nav>
  );
}
