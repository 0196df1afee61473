import { wallClockAt } from '../../calendar/wall-clock.ts';
import { type Contract, saleClosedOn } from '../../contracts/contract.ts';
import { toRecord } from '../../contracts/record.ts';
import { audiencesOf } from '../../contracts/rights.ts';
import { isDone } from '../../contracts/step.ts';
import type { PlanMessage } from '../../plans/plan-message.ts';
import { fieldNamesIn } from '../merge/fill.ts';
import type { MessageScene } from '../readers.ts';
import { peopleFor, type Template } from '../templates/template.ts';
import { cautionAbout } from './caution.ts';
import { draftReaders, type MessageDraft, mailable, progressOf } from './draft.ts';
import { type Occasion, occasionsOf } from './occasions.ts';

export type StepDraft = MessageDraft & { occasion: Occasion };

const LOOKING_AHEAD = ['next_steps', 'deadlines', 'days_to_closing'];

/** The words look ahead to a closing that has happened, or ask for what has been done. */
function wouldBeUntrue(contract: Contract, template: Template, { step }: Occasion): boolean {
  const fields = fieldNamesIn(template);
  if (saleClosedOn(contract) && isDone(step) && fields.some((name) => LOOKING_AHEAD.includes(name)))
    return true;
  const dated = contract.steps.filter(({ id }) => fields.includes(`due.${id}`));
  // News of a completion may well name that step's own date.
  const isOwnNews = dated.includes(step) && template.id !== 'earnest-money-reminder';
  return dated.length > 0 && dated.every(isDone) && !isOwnNews;
}

/** What the contract's plan wants written now, and nobody has dealt with. */
export function stepDrafts(
  scene: MessageScene,
  messages: readonly PlanMessage[],
  templates: readonly Template[],
): StepDraft[] {
  const { contract } = scene;
  const now = wallClockAt(scene.now, contract.property.timeZone);
  return occasionsOf(contract, messages, now).flatMap((occasion): StepDraft[] => {
    const { draftId: id, step, message } = occasion;
    const template = templates.find((each) => each.id === message.template);
    if (!template || wouldBeUntrue(contract, template, occasion)) return [];
    const seeing = draftReaders(scene, peopleFor(template, toRecord(contract, 'agent'), step)).filter(
      ({ relation }) => audiencesOf(relation, contract.side).includes(step.audience),
    );
    const { readers, outcome } = progressOf(scene, id, seeing);
    if (outcome || mailable(readers).length === 0) return [];
    const caution = cautionAbout(scene, readers);
    return [{ id, kind: 'step', template, stepId: step.id, readers, caution, outcome, occasion }];
  });
}
