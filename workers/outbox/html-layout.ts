import { type Html, html, trusted } from './html.ts';
import type { Block, Letter, Link, Task } from './letter.ts';
import { DARK, DEEP, LIGHT, SANS, SERIF } from './palette.ts';

// Many mail clients drop style sheets, so the light theme is inline and only the dark theme needs this.
const STYLE_SHEET = trusted(`
a[x-apple-data-detectors]{color:inherit!important;text-decoration:none!important;pointer-events:none}
@media (max-width:480px){.band{padding:20px 18px!important}.card{padding:4px 18px 24px!important}}
@media (prefers-color-scheme:dark){
.paper{background:${DARK.paper}!important}
.card{background:${DARK.card}!important}
.card,.rule{border-color:${DARK.rule}!important}
.ink{color:${DARK.ink}!important}
.muted{color:${DARK.muted}!important}
.accent{color:${DARK.accent}!important}
.late{color:${DARK.late}!important}
.tint{background:${DARK.tint}!important}
.button{background:${DARK.accent}!important;color:${DARK.onAccent}!important}
.caution{background:${DARK.caution}!important;color:${DARK.cautionInk}!important}
}`);

const URGENCY = {
  overdue: { name: 'late', color: LIGHT.late, weight: 600 },
  today: { name: 'accent', color: LIGHT.accent, weight: 600 },
  soon: { name: 'muted', color: LIGHT.muted, weight: 400 },
};

/**
 * Mail clients turn anything that looks like a URL or an e-mail address into a link. Wrapping the punctuation
 * in spans prevents that, and unlike an invisible character it does not corrupt copied text.
 */
function inert(text: string): Html {
  const { markup } = html`${text}`;
  return trusted(markup.replace(/(?<=\S)[.:@](?=\S)/g, '<span>$&</span>').replace(/\r?\n/g, '<br>'));
}

function button({ label, url }: Link): Html {
  return html`<a class="button" href="${url}" style="display:inline-block;padding:11px 20px;border-radius:8px;background:${LIGHT.accent};color:${LIGHT.onAccent};font-size:15px;font-weight:600;text-decoration:none">${label}</a>`;
}

function quietLink({ label, url }: Link): Html {
  return html`<a class="muted" href="${url}" style="display:inline-block;padding:6px 16px 6px 0;color:${LIGHT.muted};font-size:13px">${label}</a>`;
}

/** Uses a non-breaking space, so that a narrow screen never wraps between the month and the day. */
const withWholeDates = (text: string): string => text.replace(/(?<=day, [A-Z][a-z]{2}) (?=\d)/g, '\u00a0');

function taskItem(task: Task): Html {
  const { name, color, weight } = URGENCY[task.urgency];
  return html`<li class="rule" style="margin:0 0 10px;padding:1px 0 1px 12px;border-left:3px solid ${LIGHT.rule}">
<div>${inert(task.title)}</div>
<div class="${name}" style="color:${color};font-size:14px;font-weight:${weight}">${inert(withWholeDates(task.due))}</div></li>`;
}

const taskList = (tasks: readonly Task[]): Html =>
  html`<ul style="margin:16px 0 0;padding:0;list-style:none">${tasks.map(taskItem)}</ul>`;

function blockHtml(block: Block): Html {
  switch (block.type) {
    case 'paragraph':
      return html`<p style="margin:16px 0 0">${inert(block.text)}</p>`;
    case 'byline':
      return html`<p class="muted rule" style="margin:12px 0 0;padding:0 0 14px;border-bottom:1px solid ${LIGHT.rule};color:${LIGHT.muted};font-size:14px">${inert(block.text)}</p>`;
    case 'list':
      return taskList(block.items);
    case 'quote':
      return html`<blockquote class="rule" style="margin:16px 0 0;padding:2px 0 2px 14px;border-left:3px solid ${LIGHT.rule}">${inert(block.text)}</blockquote>`;
    case 'code':
      return html`<p class="tint accent" style="margin:20px 0 0;padding:18px 0;border-radius:10px;background:${LIGHT.tint};color:${LIGHT.accent};font:700 32px/1.2 Menlo,Consolas,monospace;letter-spacing:6px;text-align:center">${block.code}</p>`;
    case 'button':
      return html`<p style="margin:20px 0 0">${button(block)}</p>`;
    case 'warning':
      return html`<p class="caution" style="margin:24px 0 0;padding:14px 16px;border-radius:10px;background:${LIGHT.caution};color:${LIGHT.cautionInk};font-size:14px"><strong>${block.title}</strong><br>${inert(block.text)}</p>`;
    case 'tasks':
      return html`<div class="rule" style="margin:24px 0 0;padding:22px 0 0;border-top:1px solid ${LIGHT.rule}">
<h2 style="margin:0 0 4px;font:400 21px/1.25 ${SERIF}">${inert(block.heading)}</h2>
${block.lines.map((line) => html`<div class="muted" style="color:${LIGHT.muted};font-size:14px">${inert(line)}</div>`)}
${taskList(block.tasks)}
${block.button && html`<p style="margin:16px 0 0">${button(block.button)}</p>`}
<p style="margin:8px 0 0">${block.links.map(quietLink)}</p></div>`;
  }
}

/** Loads nothing from anywhere: no image, no font and no tracking. */
export function letterHtml(letter: Letter): string {
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="format-detection" content="telephone=no,date=no,address=no,email=no,url=no">
<title>${letter.subject}</title><style>${STYLE_SHEET}</style></head>
<body class="paper" style="margin:0;background:${LIGHT.paper}">
<div class="paper ink" role="main" style="padding:24px 12px;background:${LIGHT.paper};color:${LIGHT.ink};font:16px/1.5 ${SANS};overflow-wrap:anywhere">
<!--[if mso]><table role="presentation" width="580" align="center"><tr><td><![endif]-->
<div style="max-width:580px;margin:0 auto">
<div class="band" style="padding:26px 32px;border-radius:14px 14px 0 0;background:${DEEP.ground}">
<p style="margin:0 0 12px;color:${DEEP.accent};font:700 15px/1.2 ${SERIF}">Closing Countdown</p>
<h1 style="margin:0;color:${DEEP.ink};font:400 27px/1.2 ${SERIF}">${inert(letter.heading ?? letter.subject)}</h1>
</div>
<div class="card" style="padding:10px 32px 32px;border:1px solid ${LIGHT.rule};border-top:0;border-radius:0 0 14px 14px;background:${LIGHT.card}">
${letter.blocks.map(blockHtml)}
</div>
<p class="muted" style="margin:16px 6px 0;color:${LIGHT.muted};font-size:13px">${letter.footer && html`${inert(letter.footer)}<br>`}
${letter.footerLinks?.map(quietLink)}${letter.unsubscribeUrl && quietLink({ label: 'Unsubscribe', url: letter.unsubscribeUrl })}</p>
</div>
<!--[if mso]></td></tr></table><![endif]-->
</div></body></html>`.markup;
}
