import { wallClockAt } from '../../calendar/wall-clock.ts';
import { type Contract, saleClosedOn } from '../../contracts/contract.ts';
import { toRecord } from '../../contracts/record.ts';
import { audiencesOf } from '../../contracts/rights.ts';
import { isDone, type Step } from '../../contracts/step.ts';
import type { PlanMessage } from '../../plans/plan-message.ts';
import { datesMissingFrom } from '../dates-missing.ts';
import { fieldNamesIn, isAboutItsStep } from '../merge/fill.ts';
import { stepsMeant } from '../merge/steps-meant.ts';
import type { MessageScene } from '../readers.ts';
import { isBuiltIn } from '../templates/in-force.ts';
import { peopleFor, type Template } from '../templates/template.ts';
import { attemptAt } from './attempt.ts';
import { cautionAbout } from './caution.ts';
import { type DraftReader, draftReaders, type MessageDraft, mailable, progressOf } from './draft.ts';
import { type Occasion, occasionsOf } from './occasions.ts';

export type StepDraft = MessageDraft & { occasion: Occasion };

const LOOKING_AHEAD = ['next_steps', 'deadlines', 'days_to_closing'];

/** The words look ahead to a closing that has happened, or may ask for what has been done. */
function whyOutdated(contract: Contract, template: Template, step: Step): string | null {
  const fields = fieldNamesIn(template);
  if (saleClosedOn(contract) && isDone(step) && fields.some((name) => LOOKING_AHEAD.includes(name)))
    return 'It looks ahead, although the sale has closed';
  const dated = datedSteps(contract, template, step);
  // News of a completion may well name that step's own date.
  const isOwnNews = dated.includes(step) && template.id !== 'earnest-money-reminder';
  return dated.length > 0 && dated.every(isDone) && !isOwnNews
    ? 'It names a date whose step is already done'
    : null;
}

function datedSteps(contract: Contract, template: Template, own: Step): Step[] {
  const ids = fieldNamesIn(template).flatMap((name) =>
    name.startsWith('due.') ? stepsMeant(contract, name.slice('due.'.length), own.id) : [],
  );
  return contract.steps.filter(({ id }) => ids.includes(id));
}

/** Those who see the step. If none does, as when the team's own step is to write to the lender, words that do not name it can still go. */
function readersOf(
  scene: MessageScene,
  template: Template,
  step: Step,
): { people: DraftReader[]; caution: string | null } {
  const { contract } = scene;
  const all = draftReaders(scene, peopleFor(template, toRecord(contract, 'agent'), step));
  const seeing = all.filter(({ relation }) => audiencesOf(relation, contract.side).includes(step.audience));
  return seeing.length > 0 || isAboutItsStep(template) || datedSteps(contract, template, step).includes(step)
    ? { people: seeing, caution: null }
    : { people: all, caution: `“${step.title}” is hidden from its readers` };
}

/** What the contract's plan wants written now, and nobody has dealt with. */
export function stepDrafts(
  scene: MessageScene,
  messages: readonly PlanMessage[],
  templates: readonly Template[],
): StepDraft[] {
  const { contract, activity } = scene;
  const now = wallClockAt(scene.now, contract.property.timeZone);
  return occasionsOf(contract, messages, now).flatMap((occasion): StepDraft[] => {
    const { step, message } = occasion;
    const template = templates.find((each) => each.id === message.template);
    if (!template) return [];
    const outdated = whyOutdated(contract, template, step);
    // We know what a built-in template is for. Only the team can judge its own.
    if (outdated && isBuiltIn(template.id)) return [];
    const { draftId: id, caution: failed } = attemptAt(activity.correspondence, occasion.id);
    const { people, caution: hidden } = readersOf(scene, template, step);
    const { readers, outcome } = progressOf(scene, id, people);
    if (outcome || mailable(readers).length === 0) return [];
    const caution =
      cautionAbout(scene, readers) ??
      hidden ??
      outdated ??
      datesMissingFrom(scene, template, mailable(readers)) ??
      failed;
    return [{ id, kind: 'step', template, stepId: step.id, readers, caution, outcome, occasion }];
  });
}
