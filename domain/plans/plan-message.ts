import { type Refused, refuseField } from '../decision.ts';
import type { Plan, PlanStep } from './plan.ts';

export const MESSAGE_MOMENTS = ['completed', 'before'] as const;

/** A template that a plan attaches to a step. It becomes a draft on each contract that has the step. */
export interface PlanMessage {
  /** Permanent within its plan. */
  id: string;
  template: string;
  step: string;
  when: (typeof MESSAGE_MOMENTS)[number];
  /** Calendar days before the step is due. Always 0 for `completed`. */
  days: number;
}

export const MAX_PLAN_MESSAGES = 50;
export const MAX_DAYS_BEFORE = 60;

type Steps = readonly Pick<PlanStep, 'id' | 'role'>[];

/** The steps whose completion a client is waiting to hear of. */
const MILESTONES = ['earnest-money', 'inspection', 'appraisal', 'loan-approval'];

const usualFor = (closing: string): PlanMessage[] => [
  {
    id: 'earnest-money-reminder',
    template: 'earnest-money-reminder',
    step: 'earnest-money',
    when: 'before',
    days: 2,
  },
  ...MILESTONES.map(
    (step): PlanMessage => ({
      id: `${step}-completed`,
      template: 'step-completed',
      step,
      when: 'completed',
      days: 0,
    }),
  ),
  { id: 'closing-week', template: 'closing-week', step: closing, when: 'before', days: 5 },
  { id: 'congratulations', template: 'congratulations', step: closing, when: 'completed', days: 0 },
];

export const onSteps = <Message extends { step: string }>(
  messages: readonly Message[],
  steps: readonly { id: string }[],
): Message[] => messages.filter(({ step }) => steps.some(({ id }) => id === step));

/** A plan that has never named its messages, such as one saved by 0.1.0, has the usual ones for its steps. */
export function messagesOf({ messages, steps }: Pick<Plan, 'messages'> & { steps: Steps }): PlanMessage[] {
  return messages ?? onSteps(usualFor(steps.find(({ role }) => role === 'closing')?.id ?? 'closing'), steps);
}

export const withMessages = (plan: Plan): Plan & { messages: PlanMessage[] } => ({
  ...plan,
  messages: messagesOf(plan),
});

/**
 * A message goes with its step, so a program that knows nothing of messages can still remove a step from a plan that
 * it was given. Only a new message on a missing step is left, to be refused.
 */
export function withoutOrphans(
  messages: readonly PlanMessage[],
  steps: Steps,
  earlier: Plan | undefined,
): PlanMessage[] {
  const known = [...usualFor('closing'), ...(earlier ? messagesOf(earlier) : [])];
  return messages.filter(
    ({ id, step }) =>
      steps.some((each) => each.id === step) || !known.some((each) => each.id === id && each.step === step),
  );
}

/** `2 days before “Closing” is due` */
export function describeMoment(
  { when, days }: Pick<PlanMessage, 'when' | 'days'>,
  stepTitle: string,
): string {
  if (when === 'completed') return `when “${stepTitle}” is completed`;
  return `${days === 0 ? 'on the day that' : `${days} day${days === 1 ? '' : 's'} before`} “${stepTitle}” is due`;
}

export function refuseMessages(
  messages: readonly PlanMessage[],
  steps: readonly { id: string }[],
): Refused | undefined {
  for (const [index, { id, template, step, when, days }] of messages.entries()) {
    const earlier = messages.slice(0, index);
    if (earlier.some((other) => other.id === id))
      return refuseField(`messages.${index}.id`, `Two messages have the id ${id}`);
    if (!steps.some((each) => each.id === step))
      return refuseField(`messages.${index}.step`, 'A message is attached to a step that the plan lacks');
    if (when === 'completed' && days !== 0)
      return refuseField(`messages.${index}.days`, 'Only a message before a step has days');
    if (
      earlier.some(
        (other) =>
          other.template === template && other.step === step && other.when === when && other.days === days,
      )
    )
      return refuseField(`messages.${index}.template`, 'This template already comes at that moment');
  }
  return undefined;
}
