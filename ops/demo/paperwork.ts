import { PURCHASE_CONTRACT } from '#domain/brokerages/suggested-checklist.ts';
import { addDays, type CalendarDate, weekdayOf } from '#domain/calendar/dates.ts';
import { checklistOf } from '#domain/contracts/checklist/checklist.ts';
import type { Contract } from '#domain/contracts/contract.ts';
import { NO_SUCH_CONTRACT } from '#domain/contracts/rights.ts';
import { BROKER } from './brokerage-people.ts';
import { type Dice, pick } from './brokerage-stories.ts';
import { type Command, during } from './commands.ts';
import { decideOn, type Files, paperFor } from './papers.ts';
import type { Stage } from './stage.ts';

const FAULTS = [
  "The buyer's initials are missing on page 2.",
  'It is not dated.',
  'The last page was cut off in the scan.',
] as const;

/** One weekday morning on a file: the broker decides on what has waited, and the agent files or mends what is due. */
export async function doPaperwork(
  files: Files,
  stage: Stage,
  before: Contract,
  { day, dice }: { day: CalendarDate; dice: Dice },
): Promise<Contract> {
  let contract = before;
  if (!contract.filing || [0, 6].includes(weekdayOf(day))) return contract;
  async function give(email: string, time: string, command: Command): Promise<void> {
    contract = await stage.onContract(
      { id: before.id, agent: email, email, at: during(day, time) },
      (current, context) => (current ? command(current, context) : NO_SUCH_CONTRACT),
    );
  }

  for (const { id, name, state, step, reviews } of checklistOf(contract).items) {
    const [review] = reviews;
    const isForgotten = id !== PURCHASE_CONTRACT && dice(`${id} forgotten`) < 0.02;
    if ((state === 'missing' && step?.status === 'Completed' && !isForgotten) || state === 'returned') {
      const where = { item_id: id, document_id: review?.document.id };
      await give(
        before.agent.email,
        '09:00',
        await paperFor(files, contract, name, where, review && 'Mended.'),
      );
    } else if (review?.waitingSince) {
      const wait = pick(dice(`${id} ${review.version.number} waits`), [1, 1, 1, 2, 2, 3, 6]);
      const isFaulty = review.version.number === 1 && dice(`${id} faulty`) < 0.12;
      if (addDays(review.waitingSince.slice(0, 10), wait) <= day)
        await give(
          BROKER.email,
          '09:00',
          decideOn(review.document, isFaulty ? pick(dice('fault'), FAULTS) : ''),
        );
    }
  }
  return contract;
}
