import { checklistOf, openReviewsOf } from '../contracts/checklist/checklist.ts';
import { endedOn } from '../contracts/checklist/periods.ts';
import type { Supervision } from '../contracts/command-context.ts';
import type { Contract } from '../contracts/contract.ts';
import type { ContractChange } from '../contracts/evolve.ts';
import { isAsSeen, termsOf } from '../contracts/review.ts';
import { refuseWithout } from '../contracts/rights.ts';
import { accept, type Decision, refuse, refuseField } from '../decision.ts';
import { refuseStale } from '../merge.ts';
import { memberOf } from '../teams/roster.ts';
import type { Brokerage } from './brokerage.ts';

type Outcome = Decision<ContractChange>;

export function assignFileNumber(
  { filing }: Contract,
  brokerageId: string,
  fileNumber: string,
): ContractChange[] {
  const isWaiting = filing?.brokerageId === brokerageId && filing.fileNumber === null;
  return isWaiting ? [{ type: 'FileNumberAssigned', data: { fileNumber } }] : [];
}

/** A file follows its brokerage's checklist until its deal ends, and again if the deal is reopened. */
export function applyChecklist(contract: Contract, brokerage: Brokerage | null): ContractChange[] {
  const { filing } = contract;
  if (!brokerage || filing?.brokerageId !== brokerage.id || endedOn(contract)) return [];
  const { checklist } = brokerage;
  return filing.checklist.version < checklist.version ? [{ type: 'ChecklistApplied', data: checklist }] : [];
}

interface SignOff {
  note: string;
  /** The contract as the broker saw it, or null if it never had the version that they name. */
  seen: Contract | null;
}

export function reviewContract(contract: Contract, { note, seen }: SignOff, context: Supervision): Outcome {
  const refused = refuseWithout('supervise', contract, context);
  if (refused) return refused;
  if (!seen || !isAsSeen(contract, { version: seen.version, terms: termsOf(seen) })) {
    return refuseStale('This contract has changed since you opened it. Please look at it again', {
      yours: seen?.version,
      theirs: contract.version,
    });
  }
  if (openReviewsOf(checklistOf(contract)).some(({ state }) => state === 'returned'))
    return refuse('conflict', 'A document on this file was returned. Sign off once it has been mended');
  const { email: by, now: at } = context;
  const last = contract.filing?.review;
  const isRepeat = last?.by === by && last.note === note && last.at === contract.updatedAt;
  return isRepeat
    ? accept()
    : accept({
        type: 'ContractReviewed',
        data: { by, at, note, reviewedVersion: seen.version, approvesDocuments: false },
      });
}

export function reassignContract(
  contract: Contract,
  { agentEmail, reason }: { agentEmail: string; reason: string },
  context: Supervision,
): Outcome {
  const refused = refuseWithout('supervise', contract, context);
  if (refused) return refused;
  if (agentEmail === contract.agent.email) return accept();
  if (!memberOf(context.brokerage, agentEmail))
    return refuseField('agent_email', 'This person is not a member of the brokerage');
  return accept({ type: 'ContractReassigned', data: { agentEmail, reason } });
}

export function releaseContract(contract: Contract, reason: string, context: Supervision): Outcome {
  const refused = refuseWithout('supervise', contract, context);
  if (refused) return refused;
  if (contract.filing?.hold) return refuse('conflict', 'This file is on hold. Lift the hold first');
  return accept({ type: 'ContractReleased', data: { reason } });
}

export function restoreContract(contract: Contract, context: Supervision): Outcome {
  return (
    refuseWithout('restore', contract, context) ??
    (contract.archive ? accept({ type: 'ContractRestored', data: {} }) : accept())
  );
}
