import { DEEP } from '#workers/outbox/palette.ts';

export const STYLE = `
:root { --deep: ${DEEP.ground}; --onDeep: ${DEEP.ink}; --onDeepMuted: #b5d9d2; --onDeepAccent: ${DEEP.accent}; }
h3, p, ol, ul { margin: 0; padding: 0; }
ol, ul { list-style: none; }
h2 { margin-bottom: 12px; font: 650 18px/1.3 system-ui, sans-serif; }
h3 { font-size: 16px; font-weight: 600; line-height: 1.35; }
.page { max-width: 600px; margin: 0 auto; padding: 12px 12px 32px; }
.card { margin-top: 12px; padding: 20px clamp(16px, 5vw, 28px); }
.late { color: var(--late); font-weight: 600; }
.unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); white-space: nowrap; }

.letterhead { display: flex; align-items: center; gap: 12px; padding: 0 4px 12px; line-height: 1.35; }
.letterhead p { flex: 1; min-width: 0; }
.letterhead strong { display: block; color: var(--ink); font-size: 16px; font-weight: 600; }
.letterhead img { max-width: 30%; max-height: 48px; border-radius: 6px; background: #fff; }

.hero { padding: 20px clamp(16px, 5vw, 28px); border-radius: 14px; background: var(--deep); color: var(--onDeep); }
.hero h1 { font-size: 25px; }
.hero h1 span { display: block; margin-top: 2px; color: var(--onDeepMuted); font: 15px/1.4 system-ui, sans-serif; }
.count { margin-top: 14px; font-size: 18px; }
.count strong { margin-right: 4px; font: 400 clamp(48px, 16vw, 72px)/1 Georgia, serif; font-variant-numeric: lining-nums; }
progress { display: block; width: 100%; height: 8px; margin-top: 18px; overflow: hidden; border: 0; border-radius: 4px;
  appearance: none; background: #ffffff2e; }
progress::-webkit-progress-bar { background: none; }
progress::-webkit-progress-value { background: var(--onDeepAccent); }
progress::-moz-progress-bar { background: var(--onDeepAccent); }
.tally { display: flex; flex-wrap: wrap; justify-content: space-between; gap: 0 16px; margin-top: 8px;
  color: var(--onDeepMuted); font-size: 14px; }

.next { border-color: var(--accent); }
.eyebrow { margin-bottom: 6px; color: var(--accent); font: 700 13px/1.4 system-ui, sans-serif; letter-spacing: 0.06em;
  text-transform: uppercase; }
.plain { margin-bottom: 4px; font: 400 22px/1.3 Georgia, serif; }
.due { margin-top: 10px; }
.aside { margin-top: 12px; padding-top: 12px; border-top: 1px solid var(--rule); color: var(--muted); font-size: 14px; }
h2 + .aside { margin-bottom: 0.75rem; }

.fraud { margin-top: 12px; padding: 16px clamp(16px, 5vw, 28px); border-radius: 14px; background: var(--caution);
  color: var(--cautionInk); font-size: 14px; }
.fraud h2 { margin-bottom: 2px; font: 700 15px/1.4 system-ui, sans-serif; }

summary { margin-bottom: 14px; padding: 11px 14px; border-radius: 10px; background: var(--tint); color: var(--accent);
  font-weight: 600; cursor: pointer; }
.steps li { position: relative; display: grid; grid-template-columns: 46px 1fr; gap: 14px; padding-bottom: 20px; break-inside: avoid; }
.steps li::before { position: absolute; inset: 48px auto 0 22px; width: 2px; background: var(--rule); content: ''; }
section > .steps li:last-child { padding-bottom: 0; }
section > .steps li:last-child::before { content: none; }
.steps time { display: grid; place-content: center; height: 48px; border: 2px solid var(--rule); border-radius: 12px;
  color: var(--muted); font-size: 12px; line-height: 1.15; text-align: center; }
.steps time b { color: var(--ink); font-size: 17px; }
.steps p { margin-top: 2px; font-size: 14px; }
[data-state=done] time { border-color: var(--tint); background: var(--tint); }
[data-state=next] time { border-color: var(--accent); background: var(--accent); color: var(--onAccent); }
[data-state=overdue] time { border-color: var(--late); color: var(--late); }
:is([data-state=next], [data-state=overdue]) time b { color: inherit; }
.you { color: var(--accent); white-space: nowrap; }
.steps .comment { margin-top: 8px; padding: 8px 12px; border-radius: 10px; background: var(--paper); white-space: pre-line; }

.rows li { display: flex; align-items: center; justify-content: space-between; gap: 12px; padding: 12px 0;
  border-top: 1px solid var(--rule); }
.rows li:last-child { padding-bottom: 0; }
.rows p { font-size: 14px; }
.button { display: inline-grid; flex: none; place-content: center; min-width: 76px; min-height: 44px; padding: 0 16px;
  border: 1px solid var(--accent); border-radius: 10px; font-weight: 600; text-decoration: none; }
.button:hover { background: var(--tint); }
.buttons { display: flex; flex-wrap: wrap; gap: 8px; margin: 14px 0; }
.buttons .button { flex: 1 1 auto; }
footer { display: grid; gap: 8px; padding: 20px clamp(16px, 5vw, 28px) 0; }

@media screen and (min-width: 900px) {
  .page { max-width: 1040px; padding: 32px 24px 48px; }
  .hero { display: grid; grid-template-columns: 1fr auto; align-items: end; column-gap: 32px; padding: 28px; }
  .hero > :not(h1, .count) { grid-column: 1 / -1; }
  .hero h1 { font-size: 36px; }
  .count { margin-top: 0; }
  .count strong { font-size: 96px; }
  main { display: grid; grid-template-columns: minmax(0, 3fr) minmax(0, 2fr); align-items: start; column-gap: 12px; }
}

@media print {
  :root { --deep: #fff; --onDeep: #000; --onDeepMuted: #333; --onDeepAccent: #000; }
  .no-print, .button, progress { display: none; }
  details::details-content { content-visibility: visible; }
}`;
