import { randomUUID } from 'node:crypto';
import { type Brokerage, type BrokerageEvent, brokerageAggregate } from '#domain/brokerages/brokerage.ts';
import { registerAggregate } from '#domain/brokerages/register.ts';
import type { Instant } from '#domain/calendar/dates.ts';
import { type Activity, type ActivityEvent, activityAggregate } from '#domain/contracts/activity/activity.ts';
import type { ActivityContext, CommandContext } from '#domain/contracts/command-context.ts';
import type { Contract } from '#domain/contracts/contract.ts';
import type { ContractEvent } from '#domain/contracts/events.ts';
import { contractAggregate } from '#domain/contracts/evolve.ts';
import type { Decision, Refused } from '#domain/decision.ts';
import { type Account, type AccountEvent, accountAggregate } from '#domain/identity/account.ts';
import {
  type Library,
  type LibraryEvent,
  type LibraryName,
  libraryAggregate,
} from '#domain/messages/templates/library.ts';
import type { Plan } from '#domain/plans/plan.ts';
import { savePlan } from '#domain/plans/saved/save-plan.ts';
import { savedPlanAggregate } from '#domain/plans/saved/saved-plan.ts';
import type { EventStore } from '#event-store/event-store.ts';
import { loadAccount } from '#event-store/repositories.ts';
import { createRepository } from '#event-store/repository.ts';
import { accountIdOf } from '#event-store/streams.ts';
import { numberContract } from '#workers/brokerages/filing.ts';
import { libraryIdOf } from '#workers/messages/templates.ts';

interface Scene {
  /** Who runs the command, and when. */
  email: string;
  at: Instant;
}

/** The demo has one brokerage. */
export type StageContext = CommandContext & { brokerage: Brokerage | null };

/** Runs the real commands at chosen instants, so that made-up contracts have a history. */
export interface Stage {
  onAccount(scene: Scene, decide: (account: Account | null) => Decision<AccountEvent>): Promise<void>;
  savePlan(scene: Scene, plan: Plan): Promise<void>;
  onLibrary(
    scene: Scene & { name: LibraryName },
    decide: (library: Library | null) => Decision<LibraryEvent>,
  ): Promise<void>;
  onBrokerage(
    scene: Scene & { id: string },
    decide: (brokerage: Brokerage | null) => Decision<BrokerageEvent>,
  ): Promise<void>;
  onContract(
    scene: Scene & { id: string; agent: string },
    decide: (contract: Contract | null, context: StageContext) => Decision<ContractEvent>,
  ): Promise<Contract>;
  onActivity(
    scene: Scene & { id: string },
    decide: (activity: Activity, context: ActivityContext) => Decision<ActivityEvent>,
  ): Promise<void>;
}

function stateOf<State>(outcome: { ok: true; state: State | null } | Refused): State {
  if (!outcome.ok || !outcome.state) throw new Error(`A demo command failed: ${JSON.stringify(outcome)}`);
  return outcome.state;
}

/** Run its commands one at a time, since they share one clock. */
export function setStage(store: EventStore): Stage {
  let now: Instant;
  const accounts = createRepository(store, accountAggregate, () => now);
  const contracts = createRepository(store, contractAggregate, () => now);
  const activities = createRepository(store, activityAggregate, () => now);
  const plans = createRepository(store, savedPlanAggregate, () => now);
  const brokerages = createRepository(store, brokerageAggregate, () => now);
  const registers = createRepository(store, registerAggregate, () => now);
  const libraries = createRepository(store, libraryAggregate, () => now);
  let brokerage: Brokerage | null = null;
  return {
    async onBrokerage({ email, at, id }, decide): Promise<void> {
      now = at;
      brokerage = stateOf(await brokerages.execute(id, { actor: { kind: 'user', email }, decide }));
    },
    async onAccount({ email, at }, decide): Promise<void> {
      now = at;
      stateOf(await accounts.execute(accountIdOf(email), { actor: { kind: 'user', email }, decide }));
    },
    async savePlan({ email, at }, plan): Promise<void> {
      now = at;
      stateOf(
        await plans.execute(plan.id, {
          actor: { kind: 'user', email },
          decide: (saved) =>
            savePlan(saved, { agentEmail: email, plan, version: undefined }, { email, team: [] }),
        }),
      );
    },
    async onLibrary({ email, at, name }, decide): Promise<void> {
      now = at;
      stateOf(await libraries.execute(libraryIdOf(name), { actor: { kind: 'user', email }, decide }));
    },
    async onActivity({ email, at, id }, decide): Promise<void> {
      now = at;
      const contract = stateOf({ ok: true, state: await contracts.load(id) });
      const agent = contract.agent.email;
      const team = (await loadAccount(accounts, agent))?.team ?? [];
      stateOf(
        await activities.execute(id, {
          actor: { kind: 'user', email },
          actingFor: () => (agent === email ? null : agent),
          decide: (activity) => decide(activity, { contract, email, team, now }),
        }),
      );
    },
    async onContract({ email, at, id, agent }, decide): Promise<Contract> {
      now = at;
      const context = {
        email,
        now,
        team: (await loadAccount(accounts, agent))?.team ?? [],
        newId: randomUUID,
        brokerage,
      };
      const changed = stateOf(
        await contracts.execute(id, {
          actor: { kind: 'user', email },
          actingFor: () => (agent === email ? null : agent),
          decide: (contract) => decide(contract, context),
        }),
      );
      return (await numberContract({ contracts, brokerages, registers }, changed))?.state ?? changed;
    },
  };
}
