import { addDays, type CalendarDate, type Instant } from '#domain/calendar/dates.ts';
import { amendContract } from '#domain/contracts/amend/amend-contract.ts';
import { amendmentInput } from '#domain/contracts/amend/input.ts';
import { cancelContract } from '#domain/contracts/cancel-contract.ts';
import type { Cancellation } from '#domain/contracts/cancellation.ts';
import { type Contract, closingDateOf } from '#domain/contracts/contract.ts';
import type { ContractEvent } from '#domain/contracts/events.ts';
import type { Decision } from '#domain/decision.ts';
import type { StageContext } from './stage.ts';

/** The instant of a local time at the office, whose zone has no daylight saving. */
export const during = (date: CalendarDate, time: string): Instant =>
  new Date(`${date}T${time}-07:00`).toISOString();

export type Command = (contract: Contract, context: StageContext) => Decision<ContractEvent>;

interface Terms {
  closingDaysLater: number;
  price?: number;
  reason: string;
}

export function amend({ closingDaysLater, price, reason }: Terms, day: CalendarDate): Command {
  return (contract, context) => {
    const input = amendmentInput.parse({
      contract_id: contract.id,
      version: contract.version,
      closing_date: addDays(closingDateOf(contract), closingDaysLater),
      sale_price: price,
      signed_on: day,
      reason,
    });
    return amendContract(contract, { input, previewed: contract }, context);
  };
}

export function cancel({ reason, details, earnestMoney }: Omit<Cancellation, 'cancelledOn'>): Command {
  return (contract, context) =>
    cancelContract(
      contract,
      { contract_id: contract.id, reason, details, earnest_money: earnestMoney },
      context,
    );
}
