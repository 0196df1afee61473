import { fold } from '../../aggregate.ts';
import { BUILT_IN_PLANS } from '../../plans/built-in-plans.ts';
import { archiveContract } from '../archive-contract.ts';
import { createContract } from '../create-contract.ts';
import { editContract } from '../edit/edit-contract.ts';
import { contractAggregate } from '../evolve.ts';
import { contractEditInput, newContractInput } from '../input.ts';
import { toRecord } from '../record.ts';

export const AGENT = 'agent@example.com';
export const ID = '5f0c6f0e-1111-4222-8333-444455556666';
const FIELDS = {
  address: '4120 E Sample Rd',
  city: 'Phoenix',
  state: 'AZ',
  zipcode: '85018',
  contract_acceptance_date: '2027-03-01',
  closing_date: '2027-04-09',
};

/** A contract's stream in memory. Each command gives its decision, and appends its events if it was accepted. */
export function scenario(plans = BUILT_IN_PLANS) {
  const events = [];
  let ids = 0;
  const stateAt = (version = events.length) => fold(contractAggregate, events.slice(0, version));

  function give(decide, overrides = {}) {
    const context = {
      email: AGENT,
      team: [],
      now: '2027-03-10T19:00:00.000Z',
      newId: () => `id-${++ids}`,
      ...overrides,
    };
    const decision = decide(stateAt(), context);
    const commandId = `command-${events.length}`;
    for (const event of decision.events ?? []) {
      events.push({
        ...event,
        version: events.length + 1,
        commandId,
        actingFor: null,
        actor: { kind: 'user', email: context.email },
        recordedAt: context.now,
      });
    }
    return decision;
  }

  return {
    events,
    give,
    stateAt,
    record: (relation = 'agent') => toRecord(stateAt(), relation),
    create: (fields = {}, context?) =>
      give((existing, given) => {
        const input = newContractInput.parse({ ...FIELDS, ...fields });
        return createContract(
          existing,
          {
            id: ID,
            input,
            plan: plans.find(({ id }) => id === (input.plan ?? 'default')),
            profile: { name: 'Sam Sample', phone: null },
          },
          given,
        );
      }, context),
    edit: (fields, context?) =>
      give((contract, given) => {
        const edit = contractEditInput.parse({ contract_id: ID, ...fields });
        return editContract(contract, { edit, base: stateAt(edit.version) }, given);
      }, context),
    archive: (context?) =>
      give((contract, given) => archiveContract(contract, 'Entered twice', given), context),
  };
}

export function created(fields = {}) {
  const contract = scenario();
  contract.create(fields);
  return contract;
}

export const typesOf = (decision) => decision.events.map(({ type }) => type);
