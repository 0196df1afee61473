import type { Profile } from '../account/account.ts';
import { worksOnSide } from '../account/team.ts';
import { EARLIEST_DATE, LATEST_DATE } from '../calendar/dates.ts';
import { accept, type Decision, refuseField } from '../decision.ts';
import { toCents } from '../money.ts';
import { suggestZone } from '../places/states.ts';
import { DEFAULT_PLAN } from '../plans/default-plan.ts';
import type { CommandContext } from './command-context.ts';
import type { Contract } from './contract.ts';
import type { ContractEvent } from './events.ts';
import type { NewContract } from './input.ts';
import { EDITABLE_CARDS, isBlank, type Party } from './party.ts';
import { CHECK_THE_DATES, schedulePlan } from './schedule.ts';

export interface CreateContract {
  id: string;
  input: NewContract;
  /** The caller's own name and phone, for the card of a coordinator who names nobody else. */
  profile: Profile;
}

function partiesOf(
  { input, profile }: CreateContract,
  byCoordinator: boolean,
  context: CommandContext,
): Party[] {
  return EDITABLE_CARDS.flatMap((card) => {
    const given = {
      name: input[card.name] ?? null,
      email: input[card.email] ?? null,
      phone: input[card.phone] ?? null,
    };
    const isCaller =
      byCoordinator && card.role === 'txn_coordinator' && (isBlank(given) || given.email === context.email);
    const contact = isCaller
      ? { name: given.name ?? profile.name, email: context.email, phone: given.phone ?? profile.phone }
      : given;
    return isBlank(contact) ? [] : [{ id: context.newId(), role: card.role, ...contact }];
  });
}

export function createContract(
  existing: Contract | null,
  command: CreateContract,
  context: CommandContext,
): Decision<ContractEvent> {
  const { id, input } = command;
  const agentEmail = input.agent_email ?? context.email;
  const byCoordinator = agentEmail !== context.email;
  const membership = context.team.find(({ email }) => email === context.email);
  const side = input.side ?? membership?.side ?? 'both';

  if (byCoordinator && !membership) {
    return refuseField('agent_email', "You are not on this agent's team", 'forbidden');
  }
  if (byCoordinator && !worksOnSide(context.team, context.email, side)) {
    return refuseField('side', `You work only on this agent's ${membership?.side} side`, 'forbidden');
  }
  if (existing) {
    const isRepeat = existing.agent.email === agentEmail;
    return isRepeat
      ? accept()
      : refuseField('contract_id', 'Another contract already has this id', 'conflict');
  }

  const plan = DEFAULT_PLAN;
  if ((input.plan ?? plan.id) !== plan.id) return refuseField('plan', 'There is no such plan');
  const timeZone = input.time_zone ?? suggestZone(input.state, input.zipcode);
  if (!timeZone) return refuseField('time_zone', 'Time zone is required');
  const dates = { acceptance: input.contract_acceptance_date, closing: input.closing_date };
  if (dates.closing <= dates.acceptance) return refuseField('closing_date', CHECK_THE_DATES);
  const steps = schedulePlan(plan, dates);
  if (steps.some(({ dueDate }) => dueDate < EARLIEST_DATE || dueDate > LATEST_DATE)) {
    return refuseField('contract_acceptance_date', 'Every step must fall between 1990 and 2100');
  }

  const { address, apartment = null, city, state, zipcode } = input;
  return accept({
    type: 'ContractCreated',
    data: {
      id,
      agent: { email: agentEmail, name: input.agent_name ?? null, phone: input.agent_phone ?? null },
      side,
      property: { address, apartment, city, state, zipcode, timeZone },
      acceptanceDate: dates.acceptance,
      salePriceCents: input.sale_price == null ? null : toCents(input.sale_price),
      parties: partiesOf(command, byCoordinator, context),
      plan: { id: plan.id, name: plan.name },
      steps,
    },
  });
}
