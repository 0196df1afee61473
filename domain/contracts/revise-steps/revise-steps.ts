import { accept, type Decision, refuseField } from '../../decision.ts';
import { refuseStale } from '../../merge.ts';
import { sameJson } from '../../same-json.ts';
import { refuseAudience } from '../audience.ts';
import type { CommandContext } from '../command-context.ts';
import type { Contract } from '../contract.ts';
import { Draft } from '../draft.ts';
import type { ContractChange } from '../evolve.ts';
import { toRecord } from '../record.ts';
import { refuseEdit } from '../rights.ts';
import { settleStatus } from '../settle-status.ts';
import { stepEvents } from '../step-events.ts';
import type { StepsInput } from './input.ts';
import { previewSteps } from './preview.ts';
import { stepsWorkedOn } from './worked-on.ts';

interface ReviseSteps {
  input: StepsInput;
  /** The contract at `input.version`, or null if it never had that version. */
  base: Contract | null;
}

/** Refused if the list would now have a different effect than at the version that it was edited from. */
export function reviseSteps(
  contract: Contract,
  { input, base }: ReviseSteps,
  context: CommandContext,
): Decision<ContractChange> {
  const refused = refuseEdit(contract, context);
  if (refused) return refused;
  const stale = refuseStale('Someone else changed these steps while you were editing them', {
    yours: input.version,
    theirs: contract.version,
  });
  if (!base) return stale;
  const known = [...base.steps.map(({ id }) => id), ...input.steps.map(({ step_id }) => step_id)];
  const unknown = input.declined.findIndex((id) => !known.includes(id));
  if (unknown >= 0) return refuseField(`declined.${unknown}`, 'This contract has no such step');
  const meant = previewSteps(base, input);
  if (!meant.ok) return meant;
  const revised = previewSteps(contract, input);
  if (!revised.ok) return stale;
  const workedOn = stepsWorkedOn(toRecord(base, 'agent'), toRecord(contract, 'agent'));
  if (workedOn.some((id) => !input.steps.some(({ step_id }) => step_id === id))) return stale;
  const draft = new Draft(contract);
  draft.add(stepEvents(contract, revised.steps));
  if (draft.events.length > 0 && !sameJson(draft.events, stepEvents(base, meant.steps))) return stale;

  for (const [index, { id, role, audience }] of revised.steps.entries()) {
    const unclear = refuseAudience(contract, audience, `steps.${index}.audience`);
    if (unclear) return unclear;
    const isNew = !contract.steps.some((step) => step.id === id);
    // History and documents know a step by its id, and the closing step carries the closing date.
    if (isNew && contract.removedSteps.some((step) => step.id === id))
      return refuseField(`steps.${index}.step_id`, 'A removed step had this id');
    if (isNew && contract.needed.some((step) => step.id === id))
      return refuseField(
        `steps.${index}.step_id`,
        'This step is in dates_needed: give it a date in its terms',
      );
    if (isNew && role === 'closing')
      return refuseField(`steps.${index}.role`, 'The closing step cannot be replaced');
  }
  draft.add(settleStatus(draft.contract));
  return accept(...draft.events);
}
