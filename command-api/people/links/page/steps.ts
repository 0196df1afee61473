import { daysBetween } from '#domain/calendar/dates.ts';
import { formatDay, formatMonthDay, formatTime } from '#domain/calendar/format.ts';
import { awaitedSteps, isAgentsOwn } from '#domain/contracts/awaited.ts';
import { DATES_TO_COME } from '#domain/contracts/dates-needed.ts';
import { dueMoment, isOverdue, progressOf } from '#domain/contracts/progress.ts';
import type { StepRecord } from '#domain/contracts/record.ts';
import { isDone } from '#domain/contracts/step.ts';
import { isUpTo, WHO } from '#domain/people/links/own-steps.ts';
import { TIME_ZONE_NAMES } from '#domain/places/time-zones.ts';
import { type Html, html } from '#workers/outbox/html.ts';
import type { ClientView } from './client-view.ts';
import { callOwnAgent } from './contacts.ts';

const isOwn = ({ viewer, contract }: ClientView, step: StepRecord): boolean =>
  isUpTo(viewer.role, contract.side, step);

const cutOff = ({ contract }: ClientView, { due_time }: StepRecord): string =>
  due_time ? `by ${formatTime(due_time)} ${TIME_ZONE_NAMES[contract.time_zone]} time` : '';

/** `Due in 3 days` */
function dueIn({ now }: ClientView, step: StepRecord): string {
  const days = daysBetween(now.date, step.due_date);
  const near = { '-1': 'yesterday', 0: 'today', 1: 'tomorrow' }[days];
  return isOverdue(step, now) ? `Was due ${near ?? `${-days} days ago`}` : `Due ${near ?? `in ${days} days`}`;
}

function dueLine(view: ClientView, step: StepRecord): Html {
  const day = [formatDay(step.due_date), cutOff(view, step)].filter(Boolean).join(', ');
  return html`<p class="due"><strong class="${isOverdue(step, view.now) && 'late'}">${dueIn(view, step)}</strong> · ${day}</p>`;
}

export function nextStep(view: ClientView): Html | false {
  const steps = awaitedSteps(view.contract, view.now);
  const { next } = progressOf(steps);
  if (!next) return false;
  const { next: own } = progressOf(steps.filter((step) => isOwn(view, step)));
  const step = own ?? next;
  const earlier = dueMoment(next) < dueMoment(step);
  return html`<section class="card next" aria-labelledby="next">
<h2 id="next" class="eyebrow">${own ? 'Your next step' : 'What happens next'}</h2>
<p class="plain">${step.meaning || step.title}</p>
${step.meaning && html`<p class="muted">${step.title}</p>`}
${dueLine(view, step)}
${own && isOverdue(own, view.now) && html`<p class="aside">If this is done, tell your agent. If it is not, call them today.</p>${callOwnAgent(view)}`}
${!own && html`<p class="aside">This is up to ${WHO[step.responsible]}. No step is waiting on you.</p>`}
${earlier && html`<p class="aside">Before that, and up to ${WHO[next.responsible]}: ${next.title}.</p>`}
</section>`;
}

function stepStateOf(
  view: ClientView,
  step: StepRecord,
  awaited: StepRecord[],
): { state: string; words: string[] } {
  if (step.status === 'Not required') return { state: 'done', words: ['Not required'] };
  if (isDone(step))
    return {
      state: 'done',
      words: [step.completed_on ? `Done on ${formatMonthDay(step.completed_on)}` : 'Done'],
    };
  if (view.contract.cancellation) return { state: 'later', words: ['No longer due'] };
  if (!awaited.includes(step))
    return { state: 'later', words: [isAgentsOwn(step) ? 'With the agent' : 'Not marked as done'] };
  const isNext = step === progressOf(awaited).next;
  return {
    state: isOverdue(step, view.now) ? 'overdue' : isNext ? 'next' : 'later',
    words: [
      `${dueIn(view, step)} ${cutOff(view, step)}`.trim(),
      ...(step.status === 'In-progress' ? ['In progress'] : []),
    ],
  };
}

function stepItem(view: ClientView, step: StepRecord, awaited: StepRecord[]): Html {
  const { state, words } = stepStateOf(view, step, awaited);
  const isLive = awaited.includes(step);
  const [month, day] = formatMonthDay(step.due_date).split(' ');
  const who = isOwn(view, step)
    ? html`<strong class="you">Up to you</strong>`
    : `Up to ${WHO[step.responsible]}`;
  return html`<li data-state="${state}"><time datetime="${step.due_date}">${month} <b>${day}</b></time><div>
<h3>${step.title}</h3>
${isLive && step.meaning && html`<p>${step.meaning}</p>`}
<p class="muted"><span class="${state === 'overdue' && 'late'}">${words.join(' · ')}</span>${isLive && html`&nbsp;· ${who}`}</p>
${step.comments && html`<p class="comment">${step.comments}</p>`}
</div></li>`;
}

/** Sorted by date. While steps remain, done steps are collapsed, so that a phone shows what is ahead. */
export function timeline(view: ClientView): Html {
  const steps = view.contract.steps.toSorted((one, other) => dueMoment(one).localeCompare(dueMoment(other)));
  const [done, open] = [steps.filter(isDone), steps.filter((step) => !isDone(step))];
  const awaited = awaitedSteps(view.contract, view.now);
  const list = (some: StepRecord[]): Html =>
    html`<ol class="steps">${some.map((step) => stepItem(view, step, awaited))}</ol>`;
  const folds = done.length > 0 && open.length > 0;
  return html`<section class="card" aria-labelledby="timeline"><h2 id="timeline">Timeline</h2>
${view.hasDatesToCome && html`<p class="aside"><strong>${DATES_TO_COME.title}.</strong> ${DATES_TO_COME.text}</p>`}
${folds && html`<details><summary>${done.length} ${done.length === 1 ? 'step is' : 'steps are'} done</summary>${list(done)}</details>`}
${list(folds ? open : steps)}</section>`;
}
