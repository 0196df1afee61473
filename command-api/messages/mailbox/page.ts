import { formatSize } from '#domain/contracts/document.ts';
import { type Html, html } from '#workers/outbox/html.ts';
import type { HtmlPage } from '../../http/plain-page.ts';
import type { StoredMessage } from './folder.ts';

const STYLE = `
body { display: grid; grid-template: auto minmax(0, 1fr) / 340px minmax(0, 1fr); height: 100dvh; }
header { grid-column: 1 / -1; display: flex; flex-wrap: wrap; align-items: baseline; gap: 4px 14px;
  padding: 14px 20px; border-bottom: 1px solid var(--rule); }
header h1 { flex: 1; font-size: 18px; white-space: nowrap; }
header p { width: 100%; margin: 0; }
nav { overflow-y: auto; border-right: 1px solid var(--rule); background: var(--card); }
nav ul { margin: 0; padding: 0; list-style: none; }
nav a { display: block; padding: 12px 20px; outline-offset: -2px; }
nav li a { border-bottom: 1px solid var(--rule); color: inherit; text-decoration: none; }
nav li a:hover, nav [aria-current] { background: var(--tint); }
nav [aria-current] { box-shadow: inset 3px 0 var(--accent); }
nav span { display: block; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
main { display: flex; flex-direction: column; min-height: 0; }
.about { padding: 16px 20px; border-bottom: 1px solid var(--rule); }
.about h2 { font-size: 21px; }
.about p { margin: 4px 0 0; }
iframe, pre { flex: 1; width: 100%; margin: 0; border: 0; }
pre { overflow-y: auto; padding: 20px; font-size: 14px; white-space: pre-wrap; outline-offset: -2px; }
.empty { grid-column: 1 / -1; align-items: center; padding: 15vh 20px; text-align: center; }
@media (max-width: 760px) {
  body { grid-template: auto auto 85dvh / minmax(0, 1fr); height: auto; }
  nav { max-height: 30dvh; border-right: 0; border-bottom: 2px solid var(--rule); }
}`;

const TIME = new Intl.DateTimeFormat('en-US', {
  month: 'short',
  day: 'numeric',
  hour: 'numeric',
  minute: '2-digit',
  timeZoneName: 'short',
});

const timeOf = ({ date }: StoredMessage): string => (Number.isNaN(date.getTime()) ? '' : TIME.format(date));

interface MailboxView {
  secret: string;
  messages: StoredMessage[];
  /** This page lists the messages before this name. */
  before: string | undefined;
  hasOlder: boolean;
  open: StoredMessage | undefined;
  asText: boolean;
}

function linkTo(view: MailboxView, query: Record<string, string | undefined>, path = '/mailbox'): string {
  const given = Object.entries({ key: view.secret, ...query }).filter(
    (entry): entry is [string, string] => entry[1] !== undefined,
  );
  return `${path}?${new URLSearchParams(given)}`;
}

function list(view: MailboxView): Html {
  const items = view.messages.map(
    (message) => html`<li><a href="${linkTo(view, { before: view.before, message: message.name })}"
${message.name === view.open?.name && html`aria-current="true"`}>
<span><strong>${message.to}</strong></span><span>${message.subject}</span>
<span class="muted">${timeOf(message)}</span></a></li>`,
  );
  const older = html`<a href="${linkTo(view, { before: view.messages.at(-1)?.name })}">Older messages</a>`;
  return html`<nav aria-label="Messages"><ul>${items}</ul>${view.hasOlder && older}</nav>`;
}

function reader(view: MailboxView, message: StoredMessage): Html {
  const otherPart = linkTo(view, {
    before: view.before,
    message: message.name,
    part: view.asText ? undefined : 'text',
  });
  const content = view.asText
    ? html`<pre tabindex="0">${message.text}</pre>`
    : html`<iframe title="${message.subject}" src="${linkTo(view, { message: message.name }, '/mailbox/html')}"></iframe>`;
  const files = message.attachments.map(({ name, size }) => `${name} (${formatSize(size)})`).join(', ');
  return html`<main><div class="about"><h2>${message.subject}</h2>
<p class="muted">From ${message.from}${message.replyTo && ` · Reply to ${message.replyTo}`}</p>
<p class="muted">To ${message.to} · ${timeOf(message)} ·
<a href="${otherPart}">${view.asText ? 'Show as HTML' : 'Show as text'}</a></p>
${files && html`<p class="muted">Attached: ${files}</p>`}</div>${content}</main>`;
}

const EMPTY = html`<main class="empty"><h2>No mail yet</h2>
<p class="muted">Sign-in codes, messages and daily reminders will appear here, newest first.</p></main>`;

export function mailboxPage(view: MailboxView): HtmlPage {
  const body = html`<header><a class="brand" href="/">Closing Countdown</a><h1>Mailbox</h1>
<a href="${linkTo(view, {})}">Check for mail</a>
<p class="muted">No mail leaves this server until SMTP_URL is set. Keep this link to yourself: it shows everyone's sign-in codes.</p>
</header>${view.open ? [list(view), reader(view, view.open)] : EMPTY}`;
  return { title: 'Mailbox', body, style: STYLE };
}
