import type { Recorded } from '../../aggregate.ts';
import { addDays, daysBetween, type Instant } from '../../calendar/dates.ts';
import { todayAt, type WallClock, wallClockAt } from '../../calendar/wall-clock.ts';
import type { Contract } from '../../contracts/contract.ts';
import type { ContractEvent } from '../../contracts/events.ts';
import { contractAggregate } from '../../contracts/evolve.ts';
import type { MessageScene } from '../readers.ts';
import { writeMessage } from '../write-message.ts';
import { SIDE_UNKNOWN } from './caution.ts';
import { mailable, messageOf } from './draft.ts';
import { DAYS_AFTER_COMPLETION, occasionsOf } from './occasions.ts';
import type { StepDraft } from './step-drafts.ts';

/** Long enough to undo a slip. */
export const MINUTES_TO_UNDO = 15;
/** At the property. */
const DAYTIME = { from: '08:00', until: '20:00' };

export interface AutomaticFacts {
  /** The contract's own events. */
  events: readonly Recorded<ContractEvent>[];
  turnedOnAt: Instant;
  /** When this server's data last came from a backup. */
  restoredAt: Instant | null;
}

/** It goes from that time at the property, or it waits for review and says why. */
export type Verdict = { sender: string; sendsAt: WallClock; isDue: boolean } | { held: string };

/** The change since which the contract has called for this draft, for this agent and these readers, without a break. */
function originOf(
  { contract: latest, now }: MessageScene,
  { occasion, readers }: StepDraft,
  events: AutomaticFacts['events'],
): Recorded<ContractEvent> | undefined {
  const clock = wallClockAt(now, latest.property.timeZone);
  const callsForIt = (contract: Contract): boolean =>
    contract.agent.email === latest.agent.email &&
    contract.plan.id === latest.plan.id &&
    contract.plan.version === latest.plan.version &&
    contract.side === latest.side &&
    !contract.sideAssumed &&
    contract.clientReminders === latest.clientReminders &&
    mailable(readers).every(
      ({ party }) =>
        !party ||
        contract.parties.some(
          ({ id, email, muted }) => id === party.id && email === party.email && !muted === !party.muted,
        ),
    ) &&
    occasionsOf(contract, [occasion.message], clock).some(
      ({ id, step }) => id === occasion.id && step.audience === occasion.step.audience,
    );
  let contract: Contract | null = null;
  let origin: Recorded<ContractEvent> | undefined;
  for (const event of events) {
    contract = contractAggregate.evolve(contract, event);
    origin = contract && callsForIt(contract) ? (origin ?? event) : undefined;
  }
  return origin;
}

/** Whether the draft is news: its step was just completed, entered or moved, or its day has come. */
function whyNoNews(
  { contract }: MessageScene,
  { occasion: { message, step, firstDay } }: StepDraft,
  origin: Recorded<ContractEvent>,
  events: AutomaticFacts['events'],
): string | undefined {
  if (message.when === 'before' && todayAt(origin.recordedAt, contract.property.timeZone) < firstDay)
    return undefined;
  const imported = events.find(({ type }) => type === 'ContractImported');
  if (imported && origin.recordedAt <= imported.recordedAt) return 'It came with an import';
  const news = message.when === 'before' ? ['ContractCreated', 'StepRescheduled'] : ['StepStatusUpdated'];
  if (!news.includes(origin.type))
    return 'It appeared through a change to the contract, after its time had come';
  return message.when === 'completed' && daysBetween(step.dueDate, firstDay) > DAYS_AFTER_COMPLETION
    ? 'The step was ticked off more than a week after it was due'
    : undefined;
}

function inDaytime({ date, time }: WallClock): WallClock {
  if (time < DAYTIME.from) return { date, time: DAYTIME.from };
  return time < DAYTIME.until ? { date, time } : { date: addDays(date, 1), time: DAYTIME.from };
}

/** For a draft whose template the team has turned on. The scene's sender is whoever turned it on. */
export function judgeAutomatic(
  scene: MessageScene,
  draft: StepDraft,
  { events, turnedOnAt, restoredAt }: AutomaticFacts,
): Verdict {
  const { contract, sender, now } = scene;
  const { timeZone } = contract.property;
  if (draft.caution) return { held: draft.caution };
  if (scene.activity.correspondence.drafts.has(draft.id))
    return { held: 'Someone has begun to send it by hand' };
  const origin = originOf(scene, draft, events);
  if (!origin) return { held: SIDE_UNKNOWN };

  const wasWaitingAt = (moment: Instant): boolean =>
    origin.recordedAt <= moment && draft.occasion.firstDay <= todayAt(moment, timeZone);
  if (wasWaitingAt(turnedOnAt))
    return { held: 'It was already waiting when automatic sending was turned on' };
  if (restoredAt && wasWaitingAt(restoredAt))
    return { held: 'The server was restored from a backup, so it may have been sent already' };
  const held = whyNoNews(scene, draft, origin, events);
  if (held) return { held };
  const trial = writeMessage(scene, { ...messageOf(scene, draft), id: draft.id });
  if (!trial.ok) return { held: trial.refusal.message };

  const settled = Date.parse(origin.recordedAt) + MINUTES_TO_UNDO * 60_000;
  const earliest = wallClockAt(new Date(Math.max(settled, Date.parse(now))).toISOString(), timeZone);
  const sendsAt = inDaytime(earliest);
  if (sendsAt.date !== earliest.date && occasionsOf(contract, [draft.occasion.message], sendsAt).length === 0)
    return { held: 'Nothing is sent by itself at night, and the morning would be too late' };
  return { sender, sendsAt, isDue: settled <= Date.parse(now) && sendsAt.time === earliest.time };
}
