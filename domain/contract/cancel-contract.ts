import { z } from 'zod';
import { todayAt } from '../calendar/wall-clock.ts';
import { accept, type Decision, refuse, refuseField } from '../decision.ts';
import { calendarDate } from '../input/date.ts';
import { note } from '../input/text.ts';
import { sameJson } from '../same-json.ts';
import { CANCELLATION_REASONS, type Cancellation, EARNEST_MONEY_OUTCOMES } from './cancellation.ts';
import type { CommandContext } from './command-context.ts';
import type { Contract } from './contract.ts';
import { Draft } from './draft.ts';
import type { ContractEvent } from './events.ts';
import { contractId } from './input.ts';
import { refuseEdit } from './rights.ts';
import { settleStatus } from './settle-status.ts';

const keysOf = <Table extends object>(table: Table): (keyof Table & string)[] =>
  Object.keys(table) as (keyof Table & string)[];

export const cancellationReason = z.enum(keysOf(CANCELLATION_REASONS), 'Please choose a reason');
export const earnestMoneyOutcome = z.enum(
  keysOf(EARNEST_MONEY_OUTCOMES),
  'Please say what became of the earnest money',
);

export const cancelInput = z.object({
  contract_id: contractId,
  cancelled_on: calendarDate('Cancellation date').optional().describe('Today at the property, unless given'),
  reason: cancellationReason,
  details: note('Details').default(''),
  earnest_money: earnestMoneyOutcome,
});

export const reinstateInput = z.object({ contract_id: contractId, reason: note('Reason').default('') });

export const CANCELLED_BEFORE_ACCEPTANCE = refuseField(
  'cancelled_on',
  'A contract cannot be cancelled before it was accepted',
);

/** On a contract that is already cancelled, it mends the record: the earnest money is often settled later. */
export function cancelContract(
  contract: Contract,
  input: z.output<typeof cancelInput>,
  context: CommandContext,
): Decision<ContractEvent> {
  const refused = refuseEdit(contract, context);
  if (refused) return refused;
  if (contract.status === 'Closed')
    return refuse('conflict', 'A closed contract cannot be cancelled. Reopen one of its steps first');
  const cancelledOn =
    input.cancelled_on ??
    (contract.cancellation
      ? contract.cancellation.cancelledOn
      : todayAt(context.now, contract.property.timeZone));
  if (cancelledOn && cancelledOn < contract.acceptanceDate) return CANCELLED_BEFORE_ACCEPTANCE;

  const data: Cancellation = {
    cancelledOn,
    reason: input.reason,
    details: input.details,
    earnestMoney: input.earnest_money,
  };
  if (!contract.cancellation) return accept({ type: 'ContractCancelled', data });
  return sameJson(data, contract.cancellation) ? accept() : accept({ type: 'CancellationCorrected', data });
}

export function reinstateContract(
  contract: Contract,
  reason: string,
  context: CommandContext,
): Decision<ContractEvent> {
  const refused = refuseEdit(contract, context);
  if (refused) return refused;
  if (!contract.cancellation) return accept();
  const draft = new Draft(contract);
  draft.add([{ type: 'ContractReinstated', data: { reason } }]);
  draft.add(settleStatus(draft.contract));
  return accept(...draft.events);
}
