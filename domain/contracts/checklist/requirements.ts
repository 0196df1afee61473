import type { Contract } from '../contract.ts';
import type { Document } from '../document.ts';
import type { Step } from '../step.ts';
import { stepsByPlanId } from '../steps-by-plan-id.ts';
import { appliesTo, type ChecklistRule } from './rule.ts';

/** Why a file needs a document: the office's checklist, a step's flag, or a broker's request on this file. */
export const ITEM_SOURCES = ['office', 'step', 'broker'] as const;

export interface Requirement {
  id: string;
  name: string;
  source: (typeof ITEM_SOURCES)[number];
  /** The step that it is due by. A step's own item has none once the step stops asking for it. */
  step: Step | undefined;
}

/** The office's own ids hold no colon, so they never collide with these. */
const STEP_PREFIX = 'step:';
export const REQUEST_PREFIX = 'request:';

export const itemIdOfStep = (stepId: string): string => STEP_PREFIX + stepId;

export const stepIdOfItem = (itemId: string): string | undefined =>
  itemId.startsWith(STEP_PREFIX) ? itemId.slice(STEP_PREFIX.length) : undefined;

export const asksForDocument = ({ document, status }: Step): boolean =>
  document === 'required' && status !== 'Not required';

export const standsFor = ({ itemId, stepId }: Pick<Document, 'itemId' | 'stepId'>, id: string): boolean =>
  itemId === id || (stepId !== null && itemIdOfStep(stepId) === id);

/** If the file's plan lacks the step, the document is due by the closing. But a disclosure with no deadline comes before the offer. */
function dueStepOf({ dueStep }: ChecklistRule, { plan, steps }: Contract): Step | undefined {
  if (!dueStep) return undefined;
  const role = dueStep === 'accepted' || dueStep === 'seller-disclosure' ? 'acceptance' : 'closing';
  // Arizona's inspection period ends with the buyer's notice.
  const ids = dueStep === 'inspection' ? [dueStep, 'repair-request'] : [dueStep];
  const byId = stepsByPlanId(plan, steps);
  return ids.map((id) => byId.get(id)).find(Boolean) ?? steps.find((step) => step.role === role);
}

/** Every document that the file needs, whatever has been uploaded. */
export function requirementsOf(contract: Contract): Requirement[] {
  const { filing } = contract;
  const all: Requirement[] = [
    ...(filing?.checklist.rules ?? [])
      .filter((rule) => appliesTo(rule, contract))
      .map((rule) => ({
        id: rule.id,
        name: rule.name,
        source: 'office' as const,
        step: dueStepOf(rule, contract),
      })),
    ...contract.steps
      .filter(asksForDocument)
      .map((step) => ({ id: itemIdOfStep(step.id), name: step.title, source: 'step' as const, step })),
    ...(filing?.formerSteps ?? []).map(({ id, title }) => ({
      id: itemIdOfStep(id),
      name: title,
      source: 'step' as const,
      step: undefined,
    })),
    ...(filing?.rulings ?? [])
      .filter(({ itemId }) => itemId.startsWith(REQUEST_PREFIX))
      .map(({ itemId, name }) => ({
        id: itemId,
        name,
        source: 'broker' as const,
        step: undefined,
      })),
  ];
  return all.filter(({ id }, index) => all.findIndex((first) => first.id === id) === index);
}
