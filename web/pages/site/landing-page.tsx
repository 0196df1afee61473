import { Button, VisuallyHidden } from '@mantine/core';
import { IconArrowRight, IconCheck, IconX, type TablerIcon } from '@tabler/icons-react';
import { lazy, type ReactNode, Suspense } from 'react';
import { Link } from 'react-router-dom';
import { PLANS, TRIAL_DAYS } from '#domain/billing/plans.ts';
import { formatDollars, toDollars } from '#domain/money.ts';
import { BY_ROLE, CHALLENGES, featureCards, SOLUTIONS } from '#web/features/site/landing/selling-points.ts';
import { useServerFacts } from '#web/features/site/landing/server-facts.ts';
import { usePageTitle } from '#web/shared/ui/page.tsx';
import classes from './landing-page.module.css';

// Lazy, because it needs much of the contract screen's code, which the headline should not wait for.
const Showcase = lazy(async () => ({ default: (await import('./showcase.tsx')).Showcase }));

const price = (plan: keyof typeof PLANS): string => formatDollars(toDollars(PLANS[plan].cents));

const OFFERS = {
  on: {
    terms: [`${TRIAL_DAYS}-day free trial`, 'No credit card required', 'Cancel anytime'],
    detail: `After the trial it is ${price('monthly')} a month or ${price('annual')} a year, for an agent and their team. Buyers and sellers never pay.`,
  },
  off: {
    terms: ['No subscription needed', 'No credit card required'],
    detail: 'Billing is switched off on this server, so there is nothing to pay.',
  },
};

function Points({ icon: Icon, items }: { icon: TablerIcon; items: string[] }): ReactNode {
  return (
    <ul className={classes.points}>
      {items.map((item) => (
        <li key={item}>
          <Icon size={16} stroke={2.5} aria-hidden />
          {item}
        </li>
      ))}
    </ul>
  );
}

export function LandingPage(): ReactNode {
  usePageTitle('From acceptance to keys');
  const { billing, delivery } = useServerFacts();
  const offer = billing && OFFERS[billing];
  return (
    <div className={classes.landing}>
      <div className={classes.opening}>
        <div className={classes.hero}>
          <h1>
            Your Closing <span>Countdown</span>
          </h1>
          <p>
            Every step and every deadline of a home purchase, from acceptance to keys, on one page that
            agents, coordinators and clients share.
          </p>
          <div className={classes.calls}>
            <Button component={Link} to="/signup" rightSection={<IconArrowRight size={18} aria-hidden />}>
              Get Started
            </Button>
            <Button component={Link} to="/login" variant="default">
              Login
            </Button>
          </div>
          <div className={classes.terms}>{offer && <Points icon={IconCheck} items={offer.terms} />}</div>
        </div>
        <Suspense fallback={<div className={classes.reserved} />}>
          <Showcase />
        </Suspense>
      </div>

      <section className={classes.section}>
        <h2>Made for the weeks between the handshake and the keys</h2>
        <ul className={classes.features}>
          {featureCards(delivery).map(({ icon: Icon, title, text }) => (
            <li key={title}>
              <Icon stroke={1.5} aria-hidden />
              <h3>{title}</h3>
              <p>{text}</p>
            </li>
          ))}
        </ul>
      </section>

      <section className={classes.section}>
        <h2>One file, and a desk for everyone on it</h2>
        <div className={classes.roles}>
          {Object.entries(BY_ROLE).map(([role, points]) => (
            <div key={role}>
              <h3>{role}</h3>
              <Points icon={IconCheck} items={points} />
            </div>
          ))}
        </div>
      </section>

      <section className={classes.section}>
        <h2>Less chasing, more closing</h2>
        <div className={classes.versus}>
          <div>
            <h3>The Challenge</h3>
            <Points icon={IconX} items={CHALLENGES} />
          </div>
          <div>
            <h3>The Solution</h3>
            <Points icon={IconCheck} items={SOLUTIONS} />
          </div>
        </div>
      </section>

      <section className={`${classes.section} ${classes.closing}`}>
        <h2>Start with your next contract</h2>
        <p>An address and two dates are all that it takes. {offer?.detail}</p>
        <div className={classes.calls}>
          <Button component={Link} to="/signup">
            Create an Account
          </Button>
          <Button component={Link} to="/about" variant="default">
            Learn More<VisuallyHidden> about the product</VisuallyHidden>
          </Button>
        </div>
      </section>
    </div>
  );
}
