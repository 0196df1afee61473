import { sealChainAggregate } from '#domain/audit/seals/chain.ts';
import type { Subject } from '#domain/audit/seals/seal.ts';
import { type Brokerage, brokerageAggregate } from '#domain/brokerages/brokerage.ts';
import { registerAggregate } from '#domain/brokerages/register.ts';
import { activityAggregate } from '#domain/contracts/activity/activity.ts';
import type { ContractEvent } from '#domain/contracts/events.ts';
import { contractAggregate } from '#domain/contracts/evolve.ts';
import { accountAggregate } from '#domain/identity/account.ts';
import { libraryAggregate } from '#domain/messages/templates/library.ts';
import type { ChainedEvent, SealedEvent } from '#event-store/event-store.ts';
import { accountIdOf, eventsOf, streamName } from '#event-store/streams.ts';
import { libraryIdOf } from '../../messages/templates.ts';

export const ofBrokerage = ({ id, name }: Brokerage): Subject => ({ kind: 'brokerage', id, name });

export const ofAgent = (email: string): Subject => ({ kind: 'agent', id: accountIdOf(email), name: email });

export interface SealedStream {
  name: string;
  /** Follows "In", in a finding. */
  place: string;
}

export const chainStreamOf = ({ id }: Subject): SealedStream => ({
  name: streamName(sealChainAggregate, id),
  place: 'the record of seals',
});

/** The streams that a seal covers besides those of its contracts. */
export function ownStreamsOf(subject: Subject): SealedStream[] {
  const { kind, id } = subject;
  if (kind === 'agent')
    return [{ name: streamName(accountAggregate, id), place: 'the account' }, chainStreamOf(subject)];
  const library = libraryIdOf({ scope: 'brokerage', owner: id });
  return [
    { name: streamName(brokerageAggregate, id), place: "the brokerage's members and settings" },
    { name: streamName(registerAggregate, id), place: 'the register of file numbers' },
    { name: streamName(libraryAggregate, library), place: "the brokerage's templates" },
    chainStreamOf(subject),
  ];
}

export const CONTRACT_PARTS = ['events', 'activity'] as const;

export const streamsOf = (contractId: string): Record<(typeof CONTRACT_PARTS)[number], SealedStream> => ({
  events: { name: streamName(contractAggregate, contractId), place: 'its changes' },
  activity: { name: streamName(activityAggregate, contractId), place: 'its mail, notes and exports' },
});

/**
 * Whether an event makes its contract the subject's, or takes it away. Undefined if it does neither. The
 * event may have been altered, so its data can have any shape.
 */
export function givesTo({ kind, id, name }: Subject, stored: SealedEvent): boolean | undefined {
  const [event] = eventsOf<ContractEvent>([stored]);
  if (kind === 'brokerage') {
    if (event?.type === 'ContractFiled') return event.data?.brokerageId === id;
    return event?.type === 'ContractReleased' ? false : undefined;
  }
  if (event?.type === 'ContractReassigned') return event.data?.agentEmail === name;
  const isCreation = event?.type === 'ContractCreated' || event?.type === 'CreationCorrected';
  return isCreation ? event.data?.agent?.email === name : undefined;
}

/** Whether a contract is the subject's after these events. Undefined if none of them says. */
export function belongsTo(subject: Subject, events: readonly ChainedEvent[]): boolean | undefined {
  return events
    .map((event) => ('salt' in event ? givesTo(subject, event) : undefined))
    .findLast((given) => given !== undefined);
}
