import { randomUUID } from 'node:crypto';
import { reassignContract, releaseContract, reviewContract } from '#domain/brokerages/supervise.ts';
import { addDays, type CalendarDate, weekdayOf } from '#domain/calendar/dates.ts';
import { archiveContract } from '#domain/contracts/archive-contract.ts';
import { checklistOf } from '#domain/contracts/checklist/checklist.ts';
import { createContract } from '#domain/contracts/create-contract.ts';
import { editContract } from '#domain/contracts/edit/edit-contract.ts';
import { newContractInput } from '#domain/contracts/input.ts';
import { NO_SUCH_CONTRACT } from '#domain/contracts/rights.ts';
import { isDone, isDueAtClosing, type Step } from '#domain/contracts/step.ts';
import { DEFAULT_PLAN } from '#domain/plans/default-plan.ts';
import { placeHold } from '#domain/reviews/file-commands.ts';
import { BROKER, LEFT_DAYS_AGO, NEWCOMER } from './brokerage-people.ts';
import { between, type Dice, pick, type Story } from './brokerage-stories.ts';
import { amend, type Command, cancel, during } from './commands.ts';
import type { Files } from './papers.ts';
import { doPaperwork } from './paperwork.ts';
import type { Stage } from './stage.ts';

const OFTEN_LATE: Record<string, number> = {
  appraisal: 0.34,
  'loan-approval': 0.27,
  'seller-response': 0.16,
};

/** How long after a deal's end its papers may still be going to and fro. */
const DAYS_TO_FINISH = 24;

/** How many days after its due date a step gets done. */
function delayOf(step: Step, dice: Dice): number {
  if (step.role === 'acceptance') return 0;
  // Three days early is still early after it is moved past a weekend.
  const closing = pick(dice('closing'), [0, 0, 0, 0, 0, 0, 0, 0, -3, 1]);
  if (isDueAtClosing(step)) return closing;
  if (closing < 0) return 0;
  return dice(step.id) < (OFTEN_LATE[step.id] ?? 0.07) ? between(dice(`${step.id} delay`), 1, 2) : 0;
}

const offWeekend = (date: CalendarDate): CalendarDate =>
  addDays(date, [1, 0, 0, 0, 0, 0, 2][weekdayOf(date)] ?? 0);

const signOff: Command = (contract, context) =>
  reviewContract(contract, { note: '', seen: contract }, context);

const holdOver =
  (reason: string): Command =>
  (contract, context) =>
    placeHold(contract, reason, context);

const complete =
  (steps: Step[]): Command =>
  (contract, context) => {
    const done = steps.map(({ id }) => ({ step_id: id, status: 'Completed' as const }));
    return editContract(
      contract,
      { edit: { contract_id: contract.id, steps: done }, base: contract },
      context,
    );
  };

/** Plays a contract day by day, from its acceptance to its end or to yesterday. */
export async function playStory(
  files: Files,
  stage: Stage,
  story: Story,
  today: CalendarDate,
): Promise<void> {
  const { agent, amendment, cancellation, twist, dice } = story;
  const [id, accepted] = [randomUUID(), addDays(today, -story.acceptedDaysAgo)];
  const input = newContractInput.parse({
    ...story.fields,
    contract_acceptance_date: accepted,
    closing_date: offWeekend(addDays(accepted, story.escrowDays)),
  });
  let contract = await stage.onContract(
    { id, agent: agent.email, email: agent.email, at: during(accepted, '14:10') },
    (existing, context) =>
      createContract(
        existing,
        { id, input, plan: DEFAULT_PLAN, profile: agent, brokerage: context.brokerage },
        context,
      ),
  );

  async function give(
    day: CalendarDate,
    hour: number,
    command: Command,
    email = contract.agent.email,
  ): Promise<void> {
    if (day >= today) return;
    const at = during(day, `${hour}:${between(dice(`minute ${contract.version}`), 10, 59)}`);
    contract = await stage.onContract({ id, agent: email, email, at }, (current, context) =>
      current ? command(current, context) : NO_SUCH_CONTRACT,
    );
  }

  if (twist === 'deleted')
    return give(accepted, 15, (current, context) => archiveContract(current, 'Entered by mistake.', context));

  const reason = 'The agent has left the brokerage.';
  let day = accepted;
  for (let age = 0; day < today && contract.status === 'Pending'; day = addDays(accepted, ++age)) {
    if (age > 0) contract = await doPaperwork(files, stage, contract, { day, dice });
    const isInOrder = checklistOf(contract).reviews.every(({ state }) => state === 'approved');
    if (age === 12 && isInOrder && contract.filing) await give(day, 10, signOff, BROKER.email);
    if (age === amendment?.day) await give(day, 11, amend(amendment, day));
    if (twist && day === addDays(today, 1 - LEFT_DAYS_AGO)) {
      const handOver: Command = (current, context) =>
        twist === 'released'
          ? releaseContract(current, reason, context)
          : reassignContract(current, { agentEmail: NEWCOMER.email, reason }, context);
      await give(day, 12, handOver, BROKER.email);
    }
    const due = contract.steps.filter(
      (step) => !isDone(step) && addDays(step.dueDate, delayOf(step, dice)) <= day,
    );
    // The county records no deed on a weekend.
    const isHeldUp = day !== offWeekend(day) && due.some(isDueAtClosing);
    if (due.length > 0 && !isHeldUp) await give(day, 15, complete(due));
    if (age === cancellation?.day && contract.status === 'Pending') await give(day, 16, cancel(cancellation));
  }
  for (const end = addDays(day, DAYS_TO_FINISH); day < end && day < today; day = addDays(day, 1)) {
    contract = await doPaperwork(files, stage, contract, { day, dice });
    if (contract.filing && checklistOf(contract).isComplete) break;
  }
  if (!contract.filing || contract.status === 'Pending') return;
  if (cancellation?.earnestMoney === 'seller')
    await give(day, 11, holdOver('The buyer disputes the deposit.'), BROKER.email);
  else if (checklistOf(contract).isComplete && dice('last review') < 0.93)
    await give(day, 10, signOff, BROKER.email);
}
