import { activityAggregate } from '#domain/contracts/activity/activity.ts';
import type { ContractEvent } from '#domain/contracts/events.ts';
import { contractAggregate } from '#domain/contracts/evolve.ts';
import type { StoredEvent } from '#event-store/event-store.ts';
import { eventsOf, streamName } from '#event-store/streams.ts';
import type { Agent } from '../load/agents.ts';
import type { Posted } from '../site/receiver.ts';
import { type Breach, breach } from './guarantees.ts';

type Follower = Pick<Agent, 'email' | 'feed'>;

/** The ids of the events on an agent's contracts, in the log's order. */
function changesFor(email: string, log: readonly StoredEvent[]): string[] {
  const streams = new Set(
    eventsOf<ContractEvent>(log).flatMap(({ type, data }) =>
      type === 'ContractCreated' && data.agent.email === email
        ? [streamName(contractAggregate, data.id), streamName(activityAggregate, data.id)]
        : [],
    ),
  );
  return log.filter(({ stream }) => streams.has(stream)).map(({ id }) => id);
}

export function checkWebhooks(
  agents: readonly Follower[],
  log: readonly StoredEvent[],
  posted: readonly Posted[],
): Breach[] {
  return agents.flatMap(({ email }) => {
    const theirs = posted.filter((each) => each.email === email);
    const [owed, got] = [new Set(changesFor(email, log)), new Set(theirs.map(({ id }) => id))];
    return [
      ...theirs.filter(({ verified }) => !verified).map(({ id }) => `${id} did not verify`),
      ...[...owed].filter((id) => !got.has(id)).map((id) => `${email} never got ${id}`),
      ...[...got].filter((id) => !owed.has(id)).map((id) => `${email} got ${id}, which is not theirs`),
    ].map((detail) => breach('webhooks', detail));
  });
}

export function checkFeeds(agents: readonly Follower[], log: readonly StoredEvent[]): Breach[] {
  return agents.flatMap(({ email, feed }) => {
    const owed = changesFor(email, log);
    if (owed.join() === feed.ids.join()) return [];
    return breach(
      'feed',
      `${email} was given ${feed.ids.length} changes, which are not their ${owed.length} in order`,
    );
  });
}
