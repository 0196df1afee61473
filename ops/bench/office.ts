import { randomUUID } from 'node:crypto';
import type { Actor } from '#domain/aggregate.ts';
import type { Brokerage } from '#domain/brokerages/brokerage.ts';
import { addDays, type CalendarDate } from '#domain/calendar/dates.ts';
import { createContract } from '#domain/contracts/create-contract.ts';
import type { ContractEvent } from '#domain/contracts/events.ts';
import { newContractInput } from '#domain/contracts/input.ts';
import { DEFAULT_PLAN } from '#domain/plans/default-plan.ts';

// The made-up office that is measured. More data means more agents, each with the same load.

export const CONTRACTS_PER_AGENT = 200;
export const OPEN_PER_AGENT = 50;
export const AGENTS_IN_BROKERAGE = 10;
export const HISTORY_DAYS = 1100;
const EVENTS_PER_CONTRACT = 30;
const ESCROW_DAYS = 45;

export const agentEmail = (agent: number): string => `agent-${agent}@example.com`;

/** A quarter are in escrow, and the rest closed during three years. */
export function acceptedDaysAgo(agent: number, deal: number): number {
  const spread = (agent * 37 + deal * 101) % 1000;
  return deal < OPEN_PER_AGENT ? 1 + (spread % (ESCROW_DAYS - 2)) : HISTORY_DAYS - 1 - spread;
}

export interface Story {
  id: string;
  actor: Actor;
  /** Oldest first, and none today. */
  events: { day: CalendarDate; event: ContractEvent }[];
}

export function storyOf(
  agent: number,
  deal: number,
  today: CalendarDate,
  brokerage: Brokerage | null,
): Story {
  const [id, email, number] = [randomUUID(), agentEmail(agent), agent * CONTRACTS_PER_AGENT + deal];
  const accepted = addDays(today, -acceptedDaysAgo(agent, deal));
  const input = newContractInput.parse({
    address: `${number + 1} E Sample Rd`,
    city: 'Phoenix',
    state: 'AZ',
    zipcode: '85018',
    contract_acceptance_date: accepted,
    closing_date: addDays(accepted, ESCROW_DAYS),
    sale_price: 300_000 + (number % 500) * 1000,
    buyer_name: `Buyer ${number}`,
    buyer_email: `buyer-${number}@example.com`,
    seller_name: `Seller ${number}`,
    title_company: 'Sample Title Agency',
  });
  const created = createContract(
    null,
    { id, input, plan: DEFAULT_PLAN, brokerage, profile: { name: null, phone: null } },
    { email, team: [], now: `${accepted}T18:00:00.000Z`, newId: randomUUID },
  );
  if (!created.ok || created.events[0]?.type !== 'ContractCreated')
    throw new Error(`A made-up contract was refused: ${JSON.stringify(created)}`);

  const { steps } = created.events[0].data;
  const done = steps.filter(({ dueDate }) => dueDate < today);
  const events = created.events.map((event) => ({ day: accepted, event }));
  const comments = EVENTS_PER_CONTRACT - events.length - done.length;
  const days = Math.min(ESCROW_DAYS, acceptedDaysAgo(agent, deal));
  for (let index = 0; index < comments; index++) {
    const data = { stepId: steps[index % steps.length]?.id ?? '', comments: `Called them again (${index}).` };
    events.push({ day: addDays(accepted, (index * 7) % days), event: { type: 'StepCommented', data } });
  }
  for (const { id: stepId, dueDate: day } of done)
    events.push({
      day,
      event: { type: 'StepStatusUpdated', data: { stepId, status: 'Completed', completedOn: day } },
    });
  if (done.length === steps.length)
    events.push({
      day: input.closing_date,
      event: { type: 'ContractClosed', data: { closedOn: input.closing_date } },
    });
  return {
    id,
    actor: { kind: 'user', email },
    events: events.sort((one, other) => one.day.localeCompare(other.day)),
  };
}
