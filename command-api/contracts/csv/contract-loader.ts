import type { Contract } from '#domain/contracts/contract.ts';
import { contractAggregate } from '#domain/contracts/evolve.ts';
import { UnreadableStream } from '#event-store/repository.ts';
import { parseStream, streamName } from '#event-store/streams.ts';
import { listSetAside, type SetAside } from '#projections/runner/set-aside/set-aside.ts';
import type { Scope } from '#projections/teams/scope.ts';
import { isInScope } from '#projections/teams/scope.ts';
import type { Dependencies } from '../../dependencies.ts';

interface ContractLoader {
  /** Null for a contract that cannot be read. */
  load(id: string): Promise<Contract | null>;
  /** A note for each contract omitted as unreadable. Call it after loading them all. */
  notes(): Promise<string[]>;
}

export async function contractsSetAside({ db }: Pick<Dependencies, 'db'>, scope: Scope): Promise<SetAside[]> {
  return (await listSetAside(db)).filter(
    (each) => parseStream(each.stream).category === contractAggregate.category && isInScope(each, scope),
  );
}

/** Loads one download's contracts. The notes also cover set-aside ones in `scope`, which lists may lack. */
export function contractLoader(
  deps: Pick<Dependencies, 'db' | 'bulkContracts'>,
  scope: Scope | undefined,
): ContractLoader {
  const wasRead = new Map<string, boolean>();
  return {
    async load(id): Promise<Contract | null> {
      const stream = streamName(contractAggregate, id);
      wasRead.set(stream, true);
      return deps.bulkContracts.load(id).catch((error: unknown) => {
        if (!(error instanceof UnreadableStream)) throw error;
        wasRead.set(stream, false);
        return null;
      });
    },
    async notes(): Promise<string[]> {
      const titles = new Map(
        [...wasRead].flatMap(([stream, read]) => (read ? [] : [[stream, 'A contract']])),
      );
      for (const { stream, title } of scope ? await contractsSetAside(deps, scope) : [])
        if (!wasRead.get(stream)) titles.set(stream, title);
      return [...titles].map(
        ([stream, title]) => `${title} cannot be read, and is not in this file (${stream}).`,
      );
    },
  };
}
