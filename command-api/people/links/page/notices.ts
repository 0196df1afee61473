import { DAYS_AFTER_END } from '#domain/people/links/client-link.ts';
import { html } from '#workers/outbox/html.ts';
import { noticePage } from '../../../http/plain-page.ts';

/** The same whatever the cause, so that a dead link tells nothing about a contract. */
export const DEAD_LINK = noticePage(
  'This link no longer works',
  html`<p>Your agent may have replaced it, or part of it may have been cut off. Every link also ends ${DAYS_AFTER_END} days after closing.</p>
<p>Try the link in your newest e-mail from us, or ask your agent for a new one. With an account, you can <a href="/login">log in</a> instead.</p>`,
);

export const NOT_NOW = noticePage(
  'This page is not available just now',
  html`<p>Please try again in a minute. If a deadline is close, call your agent.</p>`,
);

export const NO_DOCUMENT = noticePage(
  'This document is not available',
  html`<p>It may have been withdrawn. Go back and reload your page to see the documents that there are now, or ask your agent.</p>`,
);
