import { createHash } from 'node:crypto';
import type { FastifyReply } from 'fastify';
import { type Html, html, trusted } from '#workers/outbox/html.ts';
import { DARK, LIGHT, SANS, SERIF } from '#workers/outbox/palette.ts';

import { LOGO_SHAPES } from './logo.ts';

const variables = (palette: typeof LIGHT): string =>
  Object.entries(palette)
    .map(([name, color]) => `--${name}: ${color};`)
    .join(' ');

/** Inline, since these pages may load nothing. */
const LOGO = `data:image/svg+xml,${encodeURIComponent(
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64"><rect width="64" height="64" rx="16" fill="${LIGHT.accent}"/><path d="${LOGO_SHAPES.ring}" fill="none" stroke="${LIGHT.paper}" stroke-width="4.5" stroke-linecap="round"/><circle cx="19.2" cy="15.3" r="3.1" fill="${LOGO_SHAPES.dotColor}"/><path d="${LOGO_SHAPES.house}" fill="${LIGHT.paper}"/></svg>`,
)}`;

const BASE_STYLE = `
:root { color-scheme: light dark; ${variables(LIGHT)} }
@media (prefers-color-scheme: dark) { :root { ${variables(DARK)} } }
* { box-sizing: border-box; }
body { margin: 0; background: var(--paper); color: var(--ink); font: 16px/1.5 ${SANS}; overflow-wrap: anywhere; }
h1, h2 { margin: 0; font: 400 27px/1.2 ${SERIF}; }
p { text-wrap: pretty; }
a { color: var(--accent); }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
.brand { display: inline-flex; align-items: center; gap: 10px; color: var(--ink); font: 600 18px/1.2 ${SERIF};
  text-decoration: none; }
.brand::before { flex: none; width: 28px; height: 28px; background: url("${LOGO}"); content: ''; }
.muted { color: var(--muted); font-size: 14px; }
.notice { max-width: 560px; margin: 0 auto; padding: min(12vh, 96px) 16px 32px; }
.card { margin-top: 14px; padding: clamp(20px, 6vw, 32px); border: 1px solid var(--rule); border-radius: 14px;
  background: var(--card); }
.card > :last-child { margin-bottom: 0; }
`;

export interface HtmlPage {
  title: string;
  body: Html;
  /** A constant of our own, added to the shared style sheet. */
  style?: string;
}

/** For a URL that contains a secret: no caching, no indexing and no referrer. */
export const PRIVATE_HEADERS = {
  'referrer-policy': 'no-referrer',
  'cache-control': 'no-store',
  'x-robots-tag': 'noindex',
};

export function withPrivateHeaders(reply: FastifyReply, policy: string): FastifyReply {
  return reply.type('text/html; charset=utf-8').headers({
    'content-security-policy': `default-src 'none'; base-uri 'none'; ${policy}`,
    ...PRIVATE_HEADERS,
  });
}

/** Sends a page that works without the web app, a session or any script. */
export function sendPage(reply: FastifyReply, { title, body, style = '' }: HtmlPage): FastifyReply {
  const sheet = BASE_STYLE + style;
  const hash = createHash('sha256').update(sheet).digest('base64');
  const page = html`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<link rel="icon" href="${LOGO}">
<title>${title} · Closing Countdown</title><style>${trusted(sheet)}</style></head>
<body>${body}</body></html>`;
  return withPrivateHeaders(
    reply,
    `style-src 'sha256-${hash}'; img-src data:; frame-src 'self'; form-action 'self'; frame-ancestors 'none'`,
  ).send(page.markup);
}

/** One card under the product's name. */
export function noticePage(title: string, content: Html): HtmlPage {
  const body = html`<main class="notice"><a class="brand" href="/">Closing Countdown</a>
<div class="card"><h1>${title}</h1>${content}</div></main>`;
  return { title, body };
}
