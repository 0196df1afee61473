import { type PartyRole, sideOf } from '../../contracts/party.ts';
import type { ContractRecord, StepRecord } from '../../contracts/record.ts';
import { isUpTo } from '../../people/links/own-steps.ts';
import { sidesOverlap } from '../../side.ts';
import { THE_AGENT } from '../input.ts';
import type { Text } from '../merge/fill.ts';

/** Whom a template is usually for. It serves many contracts, so it names roles. */
export const ADDRESSEE_LABELS = {
  clients: 'Our clients',
  buyers: 'Our buyers',
  sellers: 'Our sellers',
  other_agent: "The other side's agent",
  lender: 'The lender',
  title: 'Title and escrow',
  attorney: 'Attorneys',
  responsible: 'Whoever the step is up to',
  agent: 'The agent',
} as const;

export type Addressee = keyof typeof ADDRESSEE_LABELS;
export const ADDRESSEES = Object.keys(ADDRESSEE_LABELS) as Addressee[];

export interface Template extends Text {
  /** Permanent. A saved template with a built-in one's id takes its place. */
  id: string;
  name: string;
  to: Addressee[];
}

type Deal = Pick<ContractRecord, 'side' | 'people'>;
type Step = Pick<StepRecord, 'responsible'> | undefined;

/** The other side's clients have an agent of their own, so no template picks them: they are chosen by hand. */
export function isTheirClient({ side }: Pick<Deal, 'side'>, role: PartyRole): boolean {
  const own = sideOf(role);
  return own !== undefined && !sidesOverlap(own, side);
}

function isAmong(addressee: Addressee, role: PartyRole, { side }: Deal, step: Step): boolean {
  switch (addressee) {
    case 'clients':
      return sideOf(role) !== undefined;
    case 'buyers':
    case 'sellers':
      return `${sideOf(role)}s` === addressee;
    case 'lender':
      return role === 'loan_officer';
    case 'title':
      return role === 'title_company' || role === 'escrow_officer';
    case 'responsible':
      return step !== undefined && isUpTo(role, side, step);
    default:
      return role === addressee;
  }
}

/** The `person_ids` that a template starts with on a contract. */
export function peopleFor({ to }: Pick<Template, 'to'>, deal: Deal, step?: Step): string[] {
  const people = deal.people.filter(
    ({ role }) => !isTheirClient(deal, role) && to.some((addressee) => isAmong(addressee, role, deal, step)),
  );
  const hasAgent = to.includes('agent') || (to.includes('responsible') && step?.responsible === 'agent');
  return [...(hasAgent ? [THE_AGENT] : []), ...people.map(({ person_id }) => person_id)];
}
