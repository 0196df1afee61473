import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import type { Dependencies } from '#command-api/dependencies.ts';
import { reviewContract } from '#domain/brokerages/supervise.ts';
import { type Contract, saleClosedOn } from '#domain/contracts/contract.ts';
import { reviseSteps } from '#domain/contracts/revise-steps/revise-steps.ts';
import { NO_SUCH_CONTRACT } from '#domain/contracts/rights.ts';
import { addDocument, withdrawDocument } from '#domain/documents/commands.ts';
import type { UploadInput } from '#domain/documents/input.ts';
import { formatAddress } from '#domain/places/address.ts';
import { listContracts } from '#projections/contracts/list-contracts.ts';
import { receive } from '#workers/documents/incoming.ts';
import { BROKER } from './brokerage-people.ts';
import type { Command } from './commands.ts';
import { AGENT, COORDINATOR, SECOND_AGENT } from './office.ts';
import type { Stage } from './stage.ts';

/** The papers that the made-up office asks for, by the ids that the plans give their steps. */
const REQUIRED: Record<string, string> = {
  accepted: 'Purchase contract',
  'earnest-money': 'Earnest money receipt',
  inspection: 'Inspection report',
  closing: 'Settlement statement',
};

async function samplePdf(title: string, contract: Contract, remark: string): Promise<Buffer> {
  const { default: PdfDocument } = await import('pdfkit');
  const pdf = new PdfDocument({ size: 'LETTER', margin: 72 });
  pdf.fontSize(24).text(title).moveDown(0.5).fontSize(12).text(formatAddress(contract.property)).moveDown();
  pdf.text(`${remark} This is a made-up sample, and no real document.`.trim()).end();
  return buffer(pdf);
}

const requirePapers: Command = (contract, context) => {
  const steps = contract.steps.map(({ id, dueDate, dueTime, ...step }) => ({
    ...step,
    step_id: id,
    due_date: dueDate,
    due_time: dueTime,
    document: id in REQUIRED ? ('required' as const) : step.document,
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
    const input = { contract_id: first.id, name: `${title}.pdf`, ...where };
    await receive(deps.incoming, Readable.from(await samplePdf(title, first, remark)), async (file) => {
      await deps.documents.put(first.id, file);
      const content = { mediaType: 'application/pdf', size: file.size, sha256: file.sha256 };
      await give((current, context) => addDocument(current, input, content, context));
    });
    return contract.documents.at(-1)?.id ?? '';
  }

  await give(requirePapers);
  const owed = contract.steps.filter(({ id, status }) => id in REQUIRED && status === 'Completed');
  // Every third file lacks its latest paper, which gives the broker something to chase.
  for (const { id } of place % 3 === 1 ? owed.slice(0, -1) : owed)
    await upload(REQUIRED[id] ?? id, {
      step_id: id,
      audience: id === 'inspection' ? 'our-side' : 'everyone',
    });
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
