import type { Aggregate, DomainEvent } from '#domain/aggregate.ts';
import { sealChainAggregate } from '#domain/audit/seals/chain.ts';
import { brokerageAggregate } from '#domain/brokerages/brokerage.ts';
import { registerAggregate } from '#domain/brokerages/register.ts';
import { activityAggregate } from '#domain/contracts/activity/activity.ts';
import { contractAggregate } from '#domain/contracts/evolve.ts';
import { accountAggregate } from '#domain/identity/account.ts';
import { libraryAggregate } from '#domain/messages/templates/library.ts';
import { savedPlanAggregate } from '#domain/plans/saved/saved-plan.ts';
import type { Repositories } from '#event-store/repositories.ts';
import { createRepository, type Repository, type RepositoryOptions } from '#event-store/repository.ts';
import { parseStream } from '#event-store/streams.ts';
import type { RecentReads } from '#projections/runner/recent-reads.ts';
import { logSetAside, setAside } from '#projections/runner/set-aside/set-aside.ts';
import { witnessesOf } from '#projections/runner/stream-ends/stream-ends-view.ts';
import type { View } from '#projections/runner/view.ts';
import type { WorkerDependencies } from './dependencies.ts';

interface Sources extends Pick<WorkerDependencies, 'db' | 'store' | 'clock' | 'logger'> {
  views: readonly View[];
}
type Options = Omit<RepositoryOptions<unknown>, 'check'> & { reads?: RecentReads };

/** A stream counts as readable only if it folds and every view can compute its rows. */
function repositoriesOf(
  { db, store, clock, views: allViews }: Sources,
  options: Options,
  ofContracts: Options = {},
): Repositories {
  function repositoryOf<State, Event extends DomainEvent>(
    aggregate: Aggregate<State, Event>,
    { reads, ...own }: Options = {},
  ): Repository<State, Event> {
    const views = allViews.filter((view) => view.aggregate === aggregate);
    return createRepository(store, aggregate, clock, {
      ...options,
      ...own,
      check(state, id, events): void {
        const rows = new Map(views.map((view) => [view, view.rowsOf(state, id)]));
        if (events[0]?.version === 1) reads?.set(events[0].stream, { events, rows });
      },
    });
  }
  return {
    contracts: repositoryOf(contractAggregate, {
      ...ofContracts,
      wasKnown: async (stream) => (await witnessesOf(db, stream)).length > 0,
    }),
    activities: repositoryOf(activityAggregate),
    accounts: repositoryOf(accountAggregate),
    brokerages: repositoryOf(brokerageAggregate),
    registers: repositoryOf(registerAggregate),
    plans: repositoryOf(savedPlanAggregate),
    libraries: repositoryOf(libraryAggregate),
    seals: repositoryOf(sealChainAggregate),
  };
}

/** These repositories set a stream aside as soon as they find it unreadable. */
export function openRepositories(sources: Sources, ofContracts: Options): Repositories {
  const { db, store, views, logger } = sources;
  function onUnreadable(stream: string, error: unknown): void {
    // Not awaited: the caller may be in a transaction that this write would wait for.
    setAside({ db, store, views, onSetAside: logSetAside(logger) }, stream, error).catch((err: unknown) =>
      logger.warn({ err, stream }, 'an unreadable stream could not be noted'),
    );
  }
  return repositoriesOf(sources, { onUnreadable }, ofContracts);
}

/** Reads a stream from its start, bypassing every cache. Throws `UnreadableStream` as `load` would. */
export async function readUncached(sources: Sources, stream: string): Promise<void> {
  const { category, id } = parseStream(stream);
  const { contracts, activities, accounts, brokerages, registers, plans, libraries, seals } = repositoriesOf(
    sources,
    {
      cachedStreams: 1,
    },
  );
  const byCategory = {
    [contractAggregate.category]: contracts,
    [activityAggregate.category]: activities,
    [accountAggregate.category]: accounts,
    [brokerageAggregate.category]: brokerages,
    [registerAggregate.category]: registers,
    [savedPlanAggregate.category]: plans,
    [libraryAggregate.category]: libraries,
    [sealChainAggregate.category]: seals,
  };
  if (Object.hasOwn(byCategory, category)) await byCategory[category]?.load(id);
}
