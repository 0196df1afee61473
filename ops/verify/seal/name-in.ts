import { z } from 'zod';
import type { NamedContract } from '#domain/audit/seals/seal.ts';
import type { SealedEvent } from '#event-store/event-store.ts';

const located = z.object({ property: z.object({ address: z.string() }) });
const numbered = z.object({ fileNumber: z.string() });

/** Names a contract without folding its events, which may be forged. */
export function nameIn(contract_id: string, events: readonly SealedEvent[]): NamedContract {
  const latest = <Data>(shape: z.ZodType<Data>): Data | undefined =>
    events.flatMap(({ data }) => shape.safeParse(data).data ?? []).at(-1);
  return {
    contract_id,
    file_number: latest(numbered)?.fileNumber ?? null,
    address: latest(located)?.property.address ?? null,
  };
}
