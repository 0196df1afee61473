import { randomUUID } from 'node:crypto';
import { Readable } from 'node:stream';
import type { Dependencies } from '#command-api/dependencies.ts';
import { PURCHASE_CONTRACT } from '#domain/brokerages/suggested-checklist.ts';
import type { CalendarDate } from '#domain/calendar/dates.ts';
import { createContract } from '#domain/contracts/create-contract.ts';
import { newContractInput } from '#domain/contracts/input.ts';
import { valuesRead } from '#domain/contracts/read-values/read-value.ts';
import { recordReading } from '#domain/contracts/read-values/record-reading.ts';
import { NO_SUCH_CONTRACT } from '#domain/contracts/rights.ts';
import { contractAfter } from '#domain/contracts/submit-contract.ts';
import { accept } from '#domain/decision.ts';
import { addDocument } from '#domain/documents/commands.ts';
import { BUILT_IN_PLANS } from '#domain/plans/built-in-plans.ts';
import { receive } from '#workers/documents/incoming.ts';
import { READING_LIMITS } from '#workers/reading/limits.ts';
import { createReader } from '#workers/reading/reader.ts';
import { during } from './commands.ts';
import { AGENT, COORDINATOR } from './office.ts';
import { sampleContract } from './sample-contract.ts';
import type { Stage } from './stage.ts';

const NAME = 'Signed contract.pdf';

/** A contract that the coordinator added from its PDF, and whose price they corrected to the one in words. */
export async function playReadDeal(deps: Dependencies, stage: Stage, accepted: CalendarDate): Promise<void> {
  const id = randomUUID();
  const scene = { id, agent: AGENT.email, email: COORDINATOR.email, at: during(accepted, '14:10') };
  const pdf = await sampleContract(accepted, '27 Example Harbor Ct');
  await receive(deps.incoming, Readable.from(pdf), async (file) => {
    const { path, size, sha256 } = file;
    const request = {
      path,
      account: scene.email,
      signal: new AbortController().signal,
      onProgress(): void {},
    };
    const { form, contract: read, sources } = await createReader(READING_LIMITS).readContract(request);
    const entered = { agent_email: AGENT.email, side: 'buyer', sale_price: 400_000, file_name: NAME };
    const input = newContractInput.parse({ ...read, ...entered });
    const plan = BUILT_IN_PLANS.find((each) => each.id === input.plan);

    await stage.onContract(scene, (existing, context) => {
      const command = { id, input, plan, profile: COORDINATOR, brokerage: context.brokerage };
      const created = createContract(existing, command, context);
      const contract = created.ok && contractAfter(existing, created.events, context);
      if (!created.ok || !contract) return created;
      const receipt = { sha256, form, values: valuesRead(read, sources) };
      return accept(...created.events, recordReading(receipt, input, contract, created.events, plan?.steps));
    });
    await deps.documents.put(id, file);
    const upload = { contract_id: id, name: NAME, step_id: 'accepted', item_id: PURCHASE_CONTRACT };
    await stage.onContract(scene, (contract, context) =>
      contract
        ? addDocument(contract, upload, { mediaType: 'application/pdf', size, sha256 }, context)
        : NO_SUCH_CONTRACT,
    );
  });
}
