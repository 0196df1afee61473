// Who is in an audience, and the rules that stop other changes from widening it.
import { type Refused, refuseField } from '../decision.ts';
import type { Audience } from '../plans/plan.ts';
import type { Side } from '../side.ts';
import type { Contract } from './contract.ts';

type Represented = Pick<Contract, 'side' | 'sideAssumed'>;

const CLIENTS = { buyer: 'buyers', seller: 'sellers', both: 'our-side' } as const;

/** Resolves `our-side` to `buyers` or `sellers`. It stays `our-side` if the agent represents both. */
export const resolveAudience = (audience: Audience, side: Side): Audience =>
  audience === 'our-side' ? CLIENTS[side] : audience;

/** Whether everyone whom `inner` reaches is also reached by `outer`. */
function isWithin(inner: Audience, outer: Audience, side: Side): boolean {
  const [part, whole] = [resolveAudience(inner, side), resolveAudience(outer, side)];
  if (part === whole || part === 'team' || whole === 'everyone') return true;
  return whole === 'our-side' && part !== 'everyone';
}

/** Those whom both audiences reach. */
export function commonAudience(one: Audience, other: Audience, side: Side): Audience {
  if (isWithin(one, other, side)) return one;
  return isWithin(other, one, side) ? other : 'team';
}

/** A plan's `our-side` step is team-only until someone says which side the agent represents. */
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

/** Who keeps `our-side` items when the side changes. From `both`, it is the side that remains. */
export const formerClients = (from: Side, to: Side): Audience => CLIENTS[from === 'both' ? to : from];

/**
 * An event without `clients` is from 0.1.0, where `our-side` followed the side, so a document may since have
 * got versions meant for the new clients. Keep it only for those who were our side both before and after.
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

/** A change of plan never widens a step's audience, even if the step was removed and comes back. */
export function audienceKept(
  contract: Contract,
  { id, audience }: { id: string; audience: Audience },
): Audience {
  const old = [...contract.steps, ...contract.removedSteps].find((step) => step.id === id);
  return old ? commonAudience(old.audience, audience, contract.side) : audience;
}
