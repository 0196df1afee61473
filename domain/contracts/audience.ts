// Whom an audience reaches, and how it is kept from growing when something else changes.
import { type Refused, refuseField } from '../decision.ts';
import type { Audience } from '../plans/plan.ts';
import type { Side } from '../side.ts';
import type { Contract } from './contract.ts';

type Represented = Pick<Contract, 'side' | 'sideAssumed'>;

const CLIENTS = { buyer: 'buyers', seller: 'sellers', both: 'our-side' } as const;

/** `our-side` as the buyers or the sellers. It stays `our-side` only where it means both. */
export const resolveAudience = (audience: Audience, side: Side): Audience =>
  audience === 'our-side' ? CLIENTS[side] : audience;

/** Whether everyone whom `inner` reaches is also reached by `outer`. */
export function isWithin(inner: Audience, outer: Audience, side: Side): boolean {
  const [part, whole] = [resolveAudience(inner, side), resolveAudience(outer, side)];
  if (part === whole || part === 'team' || whole === 'everyone') return true;
  return whole === 'our-side' && part !== 'everyone';
}

/** Those whom both audiences reach. */
export function commonAudience(one: Audience, other: Audience, side: Side): Audience {
  if (isWithin(one, other, side)) return one;
  return isWithin(other, one, side) ? other : 'team';
}

/** A plan's step for our side starts with the team while nobody has said which side that is. */
export function onContract<Step extends { audience: Audience }>(
  step: Step,
  { sideAssumed }: Pick<Contract, 'sideAssumed'>,
): Step {
  return sideAssumed && step.audience === 'our-side' ? { ...step, audience: 'team' } : step;
}

export function refuseAudience(
  { sideAssumed }: Represented,
  audience: Audience | undefined,
  field: string,
): Refused | undefined {
  return sideAssumed && audience === 'our-side'
    ? refuseField(field, 'This contract does not say which side is ours. Share with buyers or with sellers')
    : undefined;
}

/** What a screen offers. Only an agent who has said that they represent both sides can share with both at once. */
export function audienceChoices({ side, sideAssumed }: Represented): Audience[] {
  const both = side === 'both' && !sideAssumed ? (['our-side'] as const) : [];
  return ['team', 'buyers', 'sellers', ...both, 'everyone'];
}

/** What was for our side stays with those who were our side. If that was both, it stays with the one that still is. */
export const formerClients = (from: Side, to: Side): Audience => CLIENTS[from === 'both' ? to : from];

/**
 * An event without `clients` is from 0.1.0, where `our-side` followed the side and may since have got new versions
 * for the new clients. So it is kept for those alone who were our side both before and after.
 */
export function withSide(contract: Contract, change: { side: Side; clients?: Audience }): Partial<Contract> {
  const { side, clients = commonAudience(CLIENTS[contract.side], CLIENTS[side], 'both') } = change;
  const pin = <Shared extends { audience: Audience }>(all: readonly Shared[]): Shared[] =>
    all.map((each) => (each.audience === 'our-side' ? { ...each, audience: clients } : each));
  return {
    side,
    sideAssumed: false,
    steps: pin(contract.steps),
    needed: pin(contract.needed),
    removedSteps: pin(contract.removedSteps),
    documents: pin(contract.documents),
  };
}

/** A plan never shows a step to more people than saw it on the contract, even if the step was gone meanwhile. */
export function audienceKept(
  contract: Contract,
  { id, audience }: { id: string; audience: Audience },
): Audience {
  const old = [...contract.steps, ...contract.removedSteps].find((step) => step.id === id);
  return old ? commonAudience(old.audience, audience, contract.side) : audience;
}
