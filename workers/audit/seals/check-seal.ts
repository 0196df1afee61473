import type { SealEvent } from '#domain/audit/seals/chain.ts';
import type { End, Finding, NamedContract, SealedContract, Statement } from '#domain/audit/seals/seal.ts';
import type { ChainedEvent, EventStore, SealedEvent } from '#event-store/event-store.ts';
import { inLogOrder } from '#event-store/faults.ts';
import { eventsOf } from '#event-store/streams.ts';
import { about, backdatedContract, backdatedIn, damageIn, type Problem, sealAsWitness } from './compare.ts';
import { CONTRACT_PARTS, chainStreamOf, ownStreamsOf, type SealedStream, streamsOf } from './subject.ts';

/** Gives a stream's events in log order, from the log or from an export. */
export type Read = (stream: string) => Promise<readonly ChainedEvent[]>;

export async function checkStream(
  seal: Statement,
  stream: SealedStream,
  end: End | null | undefined,
  read: Read,
): Promise<Problem[]> {
  const events = await read(stream.name);
  return [
    ...damageIn(stream, events, sealAsWitness(end)),
    ...backdatedIn(stream, events, end, seal.sealed_at),
  ];
}

export async function checkSealedContract(
  seal: Statement,
  contract: SealedContract,
  read: Read,
): Promise<Finding[]> {
  const streams = streamsOf(contract.contract_id);
  const problems: Problem[] = [];
  for (const part of CONTRACT_PARTS)
    problems.push(...(await checkStream(seal, streams[part], contract[part], read)));
  return about(contract, problems);
}

export async function checkUnsealedContract(
  seal: Statement,
  contract: NamedContract,
  read: Read,
): Promise<Finding[]> {
  return about(contract, backdatedContract(seal, await read(streamsOf(contract.contract_id).events.name)));
}

/** The log must record this seal, and each later one must follow from it. Any event may have been altered. */
function chainProblems(
  { number, hash }: Statement & { hash: string },
  events: readonly SealedEvent[],
): Problem[] {
  const records = eventsOf<SealEvent>(events).flatMap(
    (event) => (event.type === 'RecordsSealed' && event.data) || [],
  );
  const broken = (problem: string): Problem[] => [{ kind: 'chain', problem }];
  const own = records.find((record) => record.number === number);
  if (!own) return broken(`The log has no record of seal ${number}.`);
  if (own.hash !== hash) return broken(`The log records a different seal as number ${number}.`);
  return records.flatMap((record, index) => {
    const before = records[index - 1];
    const follows = record.number === (before?.number ?? 0) + 1 && record.previous === (before?.hash ?? null);
    return follows ? [] : broken(`Seal ${record.number} does not follow from the seal before it.`);
  });
}

/** Reads every event that a seal covers, and holds it against the seal. `current` are the subject's contracts today. */
export async function checkAgainstLog(
  seal: Statement & { hash: string },
  store: EventStore,
  current: Iterable<NamedContract>,
  signal?: AbortSignal,
): Promise<Finding[]> {
  async function read(stream: string): Promise<SealedEvent[]> {
    signal?.throwIfAborted();
    return inLogOrder(await store.readStream(stream));
  }
  const findings: Finding[] = [];
  for (const contract of seal.contracts) findings.push(...(await checkSealedContract(seal, contract, read)));
  const sealed = new Set(seal.contracts.map(({ contract_id }) => contract_id));
  for (const contract of current)
    if (!sealed.has(contract.contract_id))
      findings.push(...(await checkUnsealedContract(seal, contract, read)));
  for (const stream of ownStreamsOf(seal.subject))
    findings.push(...about(null, await checkStream(seal, stream, seal.streams[stream.name], read)));
  return [...findings, ...about(null, chainProblems(seal, await read(chainStreamOf(seal.subject).name)))];
}
