import { keyOfAgent } from './figure-key.ts';
import { escrowDaysOf } from './figures.ts';
import { type StepTally, type StepTotal, stepTotalOf } from './steps.ts';
import {
  type Figure,
  fallThroughOf,
  groupedBy,
  type KeyedDeal,
  middleOf,
  type ReviewFigure,
  tallyOf,
} from './tally.ts';

/** The report's main figures, for the contracts that were one agent's at its instant. */
export interface AgentFigures {
  agent_email: string;
  pending: Figure;
  closed: Figure;
  cancelled: Figure;
  fall_through_rate: number | null;
  median_days_to_close: number | null;
  steps: StepTotal;
  incomplete: Figure;
  reviewed: ReviewFigure;
  returned: ReviewFigure;
}

function agentFigures(email: string, deals: KeyedDeal[], steps: StepTally[]): AgentFigures {
  const publicKey = (key: string): string => keyOfAgent(email, key);
  const tally = tallyOf(deals, publicKey);
  return {
    agent_email: email,
    pending: tally.figure('pending', 'Pending'),
    closed: tally.figure('closed', 'Closed'),
    cancelled: tally.figure('cancelled', 'Cancelled'),
    fall_through_rate: fallThroughOf(tally),
    median_days_to_close: middleOf(tally.dealsIn('closed').map(escrowDaysOf)).median,
    steps: stepTotalOf(steps, publicKey),
    incomplete: tally.figure('incomplete', 'Incomplete'),
    reviewed: tally.reviewFigure('review', 'Reviewed'),
    returned: tally.reviewFigure('review:returned', 'Returned'),
  };
}

/** Each agent who counts in any figure, with the largest closed volume first. */
export function compareAgents(deals: readonly KeyedDeal[], steps: readonly StepTally[]): AgentFigures[] {
  const dealsOf = groupedBy(deals, ({ deal, keys }) => (keys.length > 0 ? [deal.agent_email] : []));
  const stepsOf = groupedBy(steps, ({ agent_email }) => [agent_email]);
  return [...new Set([...dealsOf.keys(), ...stepsOf.keys()])]
    .sort()
    .map((email) => agentFigures(email, dealsOf.get(email) ?? [], stepsOf.get(email) ?? []))
    .sort((one, other) => other.closed.volume - one.closed.volume);
}
