import { describeMoment, type PlanMessage } from '#domain/plans/plan-message.ts';
import { mergeById, type ThreeLists } from '#web/shared/conflicts/merge-by-id.ts';
import type { Merged } from '#web/shared/conflicts/three-way-merge.ts';
import { daysOf } from '../calculator/typed-count.ts';
import { type StepDraft, titleOf } from '../step-editor/step-draft.ts';

/** What a plan needs to know of a template. The page supplies them. */
export interface OfferedTemplate {
  template_id: string;
  name: string;
  scope: string;
  to: readonly string[];
}

/** A plan's message, as it is being typed. */
export interface MessageDraft extends Omit<PlanMessage, 'days'> {
  days: string;
}

export const draftOfMessage = (message: PlanMessage): MessageDraft => ({
  ...message,
  days: String(message.days),
});

/** Days that are not a number are passed on, for the schema to refuse. */
export const toPlanMessage = ({ days, ...message }: MessageDraft): PlanMessage => ({
  ...message,
  days: message.when === 'completed' ? 0 : (daysOf({ days, back: false }) ?? Number.NaN),
});

export const nameOfTemplate = (templates: readonly OfferedTemplate[], id: string): string =>
  templates.find(({ template_id }) => template_id === id)?.name ?? "A removed template, or someone else's";

export function mergeMessages(
  lists: ThreeLists<MessageDraft>,
  tries: readonly MessageDraft[][],
  steps: readonly StepDraft[],
  templates: readonly OfferedTemplate[],
): Merged<MessageDraft[]> {
  const nameOf = ({ template }: MessageDraft): string => nameOfTemplate(templates, template);
  return mergeById(lists, tries, {
    label: (message) => `Message “${nameOf(message)}”`,
    show(message): string {
      const step = steps.find(({ id }) => id === message.step);
      return `${nameOf(message)}, ${describeMoment(toPlanMessage(message), step ? titleOf(step) : 'a removed step')}`;
    },
  });
}
