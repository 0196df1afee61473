import { z } from 'zod';
import { todayAt } from '../calendar/wall-clock.ts';
import { accept, type Decision, type Refused, refuse, refuseField } from '../decision.ts';
import { calendarDate } from '../input/date.ts';
import { note } from '../input/text.ts';
import { versionNumber } from '../input/whole-number.ts';
import { refuseStale } from '../merge.ts';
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

const version = versionNumber
  .optional()
  .describe(
    'The version that was on show. 409 if the cancellation, or whether there is one, has changed since',
  );

export const cancelInput = z.object({
  contract_id: contractId,
  version,
  cancelled_on: calendarDate('Cancellation date').optional().describe('Today at the property, unless given'),
  reason: cancellationReason,
  details: note('Details').optional().describe('Unless given, a correction keeps them'),
  earnest_money: earnestMoneyOutcome,
});

export const reinstateInput = z.object({
  contract_id: contractId,
  version,
  reason: note('Reason').default(''),
});

export const CANCELLED_BEFORE_ACCEPTANCE = refuseField(
  'cancelled_on',
  'A contract cannot be cancelled before it was accepted',
);

/** What has happened to a contract since the version that a request names. */
export interface Since {
  version: number;
  events: readonly Pick<ContractEvent, 'type'>[];
}

const WHAT_HAPPENED: Partial<Record<ContractEvent['type'], string>> = {
  ContractCancelled: 'cancelled this contract',
  CancellationCorrected: "changed this contract's cancellation",
  ContractReinstated: 'reinstated this contract',
};

/** Compares events, not values: a deal that was cancelled and reinstated looks just as it did before. */
function refuseOvertaken(contract: Contract, since: Since | undefined): Refused | undefined {
  if (!since) return undefined;
  if (since.version > contract.version)
    return refuseField('version', `This contract is only at version ${contract.version}`);
  const latest = since.events.map(({ type }) => WHAT_HAPPENED[type]).findLast(Boolean);
  const versions = { yours: since.version, theirs: contract.version };
  return latest
    ? refuseStale(`Nothing was saved, because someone else ${latest} meanwhile`, versions)
    : undefined;
}

/** On a cancelled contract, this corrects the cancellation: the earnest money is often settled later. */
export function cancelContract(
  contract: Contract,
  input: z.output<typeof cancelInput>,
  context: CommandContext,
  since?: Since,
): Decision<ContractEvent> {
  const refused = refuseEdit(contract, context);
  if (refused) return refused;
  if (contract.status === 'Closed')
    return refuse('conflict', 'A closed contract cannot be cancelled. Reopen one of its steps first');
  const overtaken = refuseOvertaken(contract, since);
  if (overtaken) return overtaken;
  const cancelledOn =
    input.cancelled_on ??
    (contract.cancellation
      ? contract.cancellation.cancelledOn
      : todayAt(context.now, contract.property.timeZone));
  if (cancelledOn && cancelledOn < contract.acceptanceDate) return CANCELLED_BEFORE_ACCEPTANCE;

  const data: Cancellation = {
    cancelledOn,
    reason: input.reason,
    details: input.details ?? contract.cancellation?.details ?? '',
    earnestMoney: input.earnest_money,
  };
  if (!contract.cancellation) return accept({ type: 'ContractCancelled', data });
  return sameJson(data, contract.cancellation) ? accept() : accept({ type: 'CancellationCorrected', data });
}

export function reinstateContract(
  contract: Contract,
  reason: string,
  context: CommandContext,
  since?: Since,
): Decision<ContractEvent> {
  const refused = refuseEdit(contract, context) ?? refuseOvertaken(contract, since);
  if (refused) return refused;
  if (!contract.cancellation) return accept();
  const draft = new Draft(contract);
  draft.add([{ type: 'ContractReinstated', data: { reason } }]);
  draft.add(settleStatus(draft.contract));
  return accept(...draft.events);
}
