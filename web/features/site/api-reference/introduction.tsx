import { Button } from '@mantine/core';
import { useClipboard } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { Panel } from '#web/shared/ui/panel.tsx';
import example from './example.mjs?raw';
import classes from './reference.module.css';

export function Introduction(): ReactNode {
  const clipboard = useClipboard();
  return (
    <>
      <Panel title="A Worked Example">
        <p className={classes.prose}>
          Make a write key under <Link to="/programs">Keys and webhooks</Link>, save this program as{' '}
          <code>example.mjs</code>, and run it with{' '}
          <code>SERVER={window.location.origin} KEY=ccd_key_… node example.mjs</code>
        </p>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
        <section className={classes.example} aria-label="example.mjs" tabIndex={0}>
          <pre>{example}</pre>
        </section>
        <div>
          <Button variant="default" onClick={() => clipboard.copy(example)}>
            {clipboard.copied ? 'Copied' : 'Copy the program'}
          </Button>
        </div>
      </Panel>
      <Panel title="On Every Route">
        <ul className={classes.prose}>
          <li>
            Send a key or an id token as <code>Authorization: Bearer …</code>. A key has at most its maker's
            rights, and each route says which keys it takes.
          </li>
          <li>
            A date is <code>yyyy-mm-dd</code>, an instant is ISO 8601, and a price is in dollars.
          </li>
          <li>
            A list is <code>{'{Items, next}'}</code>. Pass <code>next</code> as <code>cursor</code> for more.
          </li>
          <li>
            An error is <code>{'{error, fields}'}</code>: a sentence, and one for each field at fault. A
            refused request stores nothing, and a 429 comes with <code>Retry-After</code>.
          </li>
          <li>
            A write refuses unknown fields. After a lost reply, repeat it with the same{' '}
            <code>Idempotency-Key</code>.
          </li>
        </ul>
      </Panel>
    </>
  );
}
