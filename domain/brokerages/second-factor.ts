import { accept, type Decision, type Refused, refuse } from '../decision.ts';
import { isBrokerOf } from '../teams/roster.ts';
import type { Brokerage, BrokerageEvent } from './brokerage.ts';
import { NOT_ITS_BROKER } from './membership.ts';

/** `brokerHasOne` is undefined where the identity provider cannot say who has a second factor. */
export function ruleOnSecondFactor(
  brokerage: Brokerage,
  required: boolean,
  caller: string,
  brokerHasOne: boolean | undefined,
): Decision<BrokerageEvent> {
  if (!isBrokerOf(brokerage, caller)) return NOT_ITS_BROKER;
  if (required && brokerHasOne === undefined)
    return refuse(
      'conflict',
      'This server signs people in through Cognito, and cannot tell who has a second factor',
    );
  if (required === brokerage.requiresSecondFactor) return accept();
  if (required && !brokerHasOne)
    return refuse('conflict', 'Set up your own second factor first, under Account');
  return accept({ type: 'SecondFactorRuleChanged', data: { required } });
}

export function lacksSecondFactor({ name }: Brokerage): Refused {
  const message = `${name} requires a second factor. Log in, and set up an authenticator app.`;
  return { ok: false, refusal: { reason: 'forbidden', message, code: 'second_factor_required' } };
}
