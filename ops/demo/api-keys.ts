import { randomUUID } from 'node:crypto';
import type { Dependencies } from '#command-api/dependencies.ts';
import { actorOf } from '#command-api/http/actor.ts';
import type { ApiKey } from '#domain/api-key.ts';
import { writeNote } from '#domain/daily-work/change-notes.ts';
import { listContracts } from '#projections/contracts/list-contracts.ts';
import { findBySecret, noteUse } from '#workers/api-keys/find-keys.ts';
import { makeKey } from '#workers/api-keys/make-key.ts';
import { unlessRefused } from '#workers/errors.ts';
import { BROKER } from './brokerage-people.ts';
import { AGENT } from './office.ts';

const NOTE = 'Added to the CRM, with a follow-up call a week after closing.';

/** A key for the agent's CRM, which has written a note, and one for the office. Nobody holds either secret. */
export async function seedApiKeys(deps: Dependencies): Promise<void> {
  const { db, clock } = deps;
  const [{ email }, now] = [AGENT, clock()];
  const office = await deps.filing.brokerageOf(BROKER.email);
  const key: ApiKey = { id: randomUUID(), name: 'CRM', scope: 'write', brokerageId: null };
  const stored = await findBySecret(db, await makeKey(deps, { email, asOf: now }, key));
  const { items } = await listContracts(db, {
    whose: { agent: email, side: 'both' },
    status: 'Pending',
    archived: 'no',
    order: 'earliest',
    limit: 1,
    now,
  });
  const contract = items[0] && (await deps.contracts.load(items[0].contract_id));
  if (!office || !stored || !contract) throw new Error('The demo lacks its brokerage or its contracts.');

  await noteUse(db, stored, now);
  const note = { id: randomUUID(), contract_id: contract.id, text: NOTE };
  unlessRefused(
    await deps.activities.execute(contract.id, {
      actor: actorOf({ email, key }),
      decide: (activity) => writeNote(activity, note, { contract, email, team: [], now }),
    }),
  );
  await makeKey(
    deps,
    { email: BROKER.email, asOf: now },
    { id: randomUUID(), name: 'Accounting', scope: 'read', brokerageId: office.id },
  );
}
