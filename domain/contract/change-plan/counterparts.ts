import type { PlanStep } from '../../plans/plan.ts';
import type { Contract } from '../contract.ts';
import { isDone, type Step } from '../step.ts';

/** Someone has worked on the step, so no change of plan may take it away or make it stand for something else. */
export function hasWork(step: Step, { documents }: Pick<Contract, 'documents'>): boolean {
  return (
    step.status !== 'Not Started' ||
    step.pinned ||
    step.dateCause === 'amendment' ||
    step.comments !== '' ||
    step.internalNote !== '' ||
    documents.some(({ stepId }) => stepId === step.id)
  );
}

/** Plans share ids loosely: `inspection` is the inspector's visit in one, and the end of the option period in another. */
export const isSameThing = (step: Step, planned: PlanStep): boolean =>
  step.meaning === planned.meaning || step.title === planned.title;

/** The id of a plan's step on a contract where another step has its own. */
export const spareId = (id: string, planId: string): string => `${id.slice(0, 50)}-${planId.slice(0, 13)}`;

/**
 * A plan's steps under the ids that they have, or would get, on this contract. `isNew` says that the contract's
 * steps came from another plan, and `declined` names those that are to stay as they are.
 */
export function withContractIds(
  { id: planId, steps }: { id: string; steps: readonly PlanStep[] },
  contract: Contract,
  isNew: boolean,
  declined: readonly string[] = [],
): PlanStep[] {
  const known = [...contract.steps, ...contract.needed].map(({ id }) => id).concat(contract.leftOut);

  function idOf(planned: PlanStep): string {
    const isUnique = planned.role !== 'task' && planned.role !== 'with-closing';
    const sameRole = isUnique ? contract.steps.find(({ role }) => role === planned.role) : undefined;
    if (sameRole) return sameRole.id;
    const spare = spareId(planned.id, planId);
    if (known.includes(spare)) return spare;
    const step = contract.steps.find(({ id }) => id === planned.id);
    if (!step || !isNew) return planned.id;
    if (step.role !== planned.role || (declined.includes(step.id) && !isSameThing(step, planned)))
      return spare;
    if (!hasWork(step, contract)) return planned.id;
    // A date that the old plan counted is no answer to the new one's blank.
    const hasDate = planned.timing.days !== null || isDone(step) || step.dateCause !== 'plan';
    return isSameThing(step, planned) && hasDate ? planned.id : spare;
  }

  const ids = new Map(steps.map((step) => [step.id, idOf(step)]));
  const renamed = <Link extends { step: string }>(link: Link): Link => ({
    ...link,
    step: ids.get(link.step) ?? link.step,
  });
  return steps.map(({ timing: { anchor, or_later, ...count }, ...step }) => ({
    ...step,
    id: ids.get(step.id) ?? step.id,
    timing: {
      ...count,
      anchor: typeof anchor === 'object' ? renamed(anchor) : anchor,
      ...(or_later && { or_later: renamed(or_later) }),
    },
  }));
}
