import type { Dependencies } from '#command-api/dependencies.ts';
import { reviewContract } from '#domain/brokerages/supervise.ts';
import { checklistOf } from '#domain/contracts/checklist/checklist.ts';
import { type Contract, saleClosedOn } from '#domain/contracts/contract.ts';
import { reviseSteps } from '#domain/contracts/revise-steps/revise-steps.ts';
import { NO_SUCH_CONTRACT } from '#domain/contracts/rights.ts';
import { withdrawDocument } from '#domain/documents/commands.ts';
import type { UploadInput } from '#domain/documents/input.ts';
import { waiveItem } from '#domain/reviews/file-commands.ts';
import { listContracts } from '#projections/contracts/list-contracts.ts';
import { BROKER } from './brokerage-people.ts';
import type { Command } from './commands.ts';
import { AGENT, COORDINATOR, SECOND_AGENT } from './office.ts';
import { decideOn, paperFor } from './papers.ts';
import type { Stage } from './stage.ts';

/** The agents ask for its report themselves, beside what the office asks for. */
const FLAGGED_STEP = 'inspection';

const requireReport: Command = (contract, context) => {
  const steps = contract.steps.map(({ id, dueDate, dueTime, ...step }) => ({
    ...step,
    step_id: id,
    due_date: dueDate,
    due_time: dueTime,
    document: id === FLAGGED_STEP ? ('required' as const) : step.document,
  }));
  const input = { contract_id: contract.id, version: contract.version, steps, declined: [] };
  return reviseSteps(contract, { input, base: contract }, context);
};

async function fileFor(deps: Dependencies, stage: Stage, first: Contract, place: number): Promise<void> {
  let contract = first;
  // A minute after its last change, so that the papers do not all date from the demo's start.
  const at = new Date(Math.min(Date.parse(first.updatedAt) + 60_000, Date.parse(deps.clock()))).toISOString();
  const scene = { id: first.id, agent: first.agent.email, email: COORDINATOR.email, at };
  async function give(command: Command, email = scene.email): Promise<void> {
    contract = await stage.onContract({ ...scene, email }, (current, context) =>
      current ? command(current, context) : NO_SUCH_CONTRACT,
    );
  }
  async function upload(title: string, where: Partial<UploadInput>, remark = ''): Promise<string> {
    await give(await paperFor(deps, first, title, where, remark));
    return contract.documents.at(-1)?.id ?? '';
  }

  await give(requireReport);
  const owed = checklistOf(contract).items.filter(
    ({ state, step }) => state === 'missing' && step?.status === 'Completed',
  );
  // Every third file lacks its latest paper, which gives the broker something to chase.
  for (const { id, name, source, step } of place % 3 === 1 ? owed.slice(0, -1) : owed) {
    const audience = source === 'step' ? 'our-side' : 'everyone';
    await upload(source === 'step' ? 'Inspection report' : name, {
      item_id: id,
      step_id: step?.id,
      audience,
    });
  }
  // The broker is behind with every other file.
  if (contract.filing && place % 2 === 0)
    for (const document of contract.documents.slice(first.documents.length))
      await give(decideOn(document), BROKER.email);
  const lacking = place === 4 && contract.filing ? owed.at(-1) : undefined;
  if (lacking) {
    const waiver = { contract_id: first.id, item_id: lacking.id, reason: 'The title company holds it.' };
    await give((current, context) => waiveItem(current, waiver, context), BROKER.email);
  }
  const last = contract.documents.at(-1);
  if (contract.filing && last && place === 1)
    await give(decideOn(last, "The seller's signature is missing on the last page."), BROKER.email);
  for (const { id } of contract.amendments)
    await upload('Signed addendum', { amendment_id: id, audience: 'everyone' });
  if (place > 0 && contract.amendments.length === 0) return;

  const worksheet = await upload('Commission worksheet', {}, 'First draft.');
  await upload('Commission worksheet', { document_id: worksheet }, 'With the referral fee.');
  const wrong = await upload('Pre-approval letter', {});
  const withdrawal = {
    contract_id: first.id,
    document_id: wrong,
    version: 1,
    reason: "It is another client's letter.",
  };
  const withdrawer = contract.filing && saleClosedOn(contract) ? BROKER : COORDINATOR;
  await give((current, context) => withdrawDocument(current, withdrawal, context), withdrawer.email);
  const sha256 = contract.documents.at(-1)?.versions[0]?.sha256;
  if (sha256) await deps.documents.remove({ contractId: first.id, sha256 });
  if (!contract.filing || place > 0) return;

  // The review locks the papers so far, and the one after it asks for another.
  const signOff = { note: 'The papers so far are in order.', seen: contract };
  await give((current, context) => reviewContract(current, signOff, context), BROKER.email);
  await upload('Repair estimate', { audience: contract.side === 'seller' ? 'sellers' : 'buyers' });
}

/** Gives the open contracts of the office's two agents their papers. The views must be up to date. */
export async function seedDocuments(deps: Dependencies, stage: Stage): Promise<void> {
  for (const { email } of [AGENT, SECOND_AGENT]) {
    const { items } = await listContracts(deps.db, {
      whose: { agent: email, side: 'both' },
      status: 'Pending',
      archived: 'no',
      order: 'earliest',
      limit: 6,
      now: deps.clock(),
    });
    for (const [place, { contract_id }] of items.entries()) {
      const contract = await deps.contracts.load(contract_id);
      if (contract) await fileFor(deps, stage, contract, place);
    }
  }
}
