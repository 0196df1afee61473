import { lazy, type ReactNode, Suspense } from 'react';
import { usePageTitle } from '#web/ui/page.tsx';
import { Pitch, RESERVED } from './pitch.tsx';
import { useServerFacts } from './server-facts.ts';

// The headline does not wait for the contract screen's code.
const Showcase = lazy(async () => ({ default: (await import('./showcase.tsx')).Showcase }));

// One element, so that the server's facts arriving do not render it all at once.
const SHOWCASE = (
  <Suspense fallback={RESERVED}>
    <Showcase />
  </Suspense>
);

export function LandingPage(): ReactNode {
  usePageTitle('From acceptance to keys');
  return <Pitch {...useServerFacts()} showcase={SHOWCASE} />;
}
