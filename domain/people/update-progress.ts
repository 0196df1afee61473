import { todayAt } from '../calendar/wall-clock.ts';
import { restOf } from '../contracts/awaited.ts';
import type { CommandContext } from '../contracts/command-context.ts';
import { type Contract, saleClosedOn } from '../contracts/contract.ts';
import { Draft } from '../contracts/draft.ts';
import { annotateStep, changeStatus } from '../contracts/edit/update-step.ts';
import type { ContractChange } from '../contracts/evolve.ts';
import { toRecord } from '../contracts/record.ts';
import { audiencesOf, CONTRACT_DELETED, deny, relationTo, updatesSteps } from '../contracts/rights.ts';
import { settleStatus } from '../contracts/settle-status.ts';
import { UNKNOWN_DAY } from '../contracts/step.ts';
import { accept, type Decision, refuse, refuseField } from '../decision.ts';
import { mergeEdit } from '../input/was.ts';
import type { ProgressUpdate } from './input.ts';

/** The other side's agent sets a step's status or comments. No date moves: the team is offered that later. */
export function updateProgress(
  contract: Contract,
  update: ProgressUpdate,
  { email, team, now }: CommandContext,
): Decision<ContractChange> {
  if (!updatesSteps(contract, email)) return deny('progress');
  if (contract.archive) return CONTRACT_DELETED;
  if (contract.status !== 'Pending')
    return refuse(
      'conflict',
      `This contract is ${contract.status.toLowerCase()}, so only its team can change it`,
    );

  // A hidden step gets the same answer as one that does not exist.
  const audiences = audiencesOf(relationTo(contract, email, team), contract.side);
  const step = contract.steps.find(
    ({ id, audience }) => id === update.step_id && audiences.includes(audience),
  );
  if (!step) return refuseField('step_id', 'This contract has no such step');
  const merge = mergeEdit({ status: 'Status', comments: 'Comments' }, update, step);
  if (!merge.ok) return merge;

  // They may give a date when completing a step, but only the team may change a recorded date.
  const { completed_on } = update;
  if (completed_on && step.status === 'Completed' && completed_on !== (step.completedOn ?? UNKNOWN_DAY))
    return refuseField('completed_on', "Only the agent's team can change a date");

  const changes = {
    stepId: step.id,
    path: '',
    completed_on,
    status: merge.merged.status,
    comments: merge.merged.comments,
  };
  const today = todayAt(now, contract.property.timeZone);
  const status = changeStatus(step, changes, { acceptance: contract.acceptanceDate, today });
  if (!status.ok) return status;
  const draft = new Draft(contract);
  draft.add([...status.events, ...annotateStep(step, changes)]);
  if (update.finish_rest) {
    if (step.role !== 'closing' || !saleClosedOn(draft.contract))
      return refuseField('finish_rest', 'The rest can be finished only with the closing');
    draft.add(
      restOf(toRecord(draft.contract, relationTo(contract, email, team))).map(({ step_id: stepId }) => ({
        type: 'StepStatusUpdated',
        data: { stepId, status: 'Completed', completedOn: null },
      })),
    );
  }
  draft.add(settleStatus(draft.contract));
  return accept(...draft.events);
}
