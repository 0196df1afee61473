import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { useSession } from '#web/shared/session/session.ts';
import classes from './shell.module.css';

const LINKS = [
  { label: 'About', to: '/about' },
  { label: 'Sign Up', to: '/signup', forVisitors: true },
  { label: 'Login', to: '/login', forVisitors: true },
  { label: 'Share', to: '/invitation' },
  { label: 'Deadline Calculator', to: '/calculator' },
  { label: 'API Reference', to: '/api-reference' },
  { label: 'Contact Us', to: '/contact' },
];

export function QuickLinks(): ReactNode {
  const session = useSession();
  return (
    <ul className={`${classes.links} no-print`} aria-label="Quick Links">
      {LINKS.filter(({ forVisitors }) => !(forVisitors && session)).map(({ label, to }) => (
        <li key={to}>
          <Link to={to}>{label}</Link>
        </li>
      ))}
    </ul>
  );
}
