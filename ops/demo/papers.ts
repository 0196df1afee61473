import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import type { Dependencies } from '#command-api/dependencies.ts';
import { PURCHASE_CONTRACT, SUGGESTED_CHECKLIST } from '#domain/brokerages/suggested-checklist.ts';
import { formatDate } from '#domain/calendar/format.ts';
import { type Contract, closingDateOf } from '#domain/contracts/contract.ts';
import type { Document } from '#domain/contracts/document.ts';
import { addDocument } from '#domain/documents/commands.ts';
import type { UploadInput } from '#domain/documents/input.ts';
import { formatDollars, toDollars } from '#domain/money.ts';
import { formatAddress } from '#domain/places/address.ts';
import { decideDocument } from '#domain/reviews/decide-document.ts';
import { receive } from '#workers/documents/incoming.ts';
import type { Command } from './commands.ts';
import { samplePaper } from './sample-contract.ts';

const KEPT = [
  PURCHASE_CONTRACT,
  'agency-disclosure',
  'earnest-money-receipt',
  'hoa-receipt',
  'settlement-statement',
];

/** The made-up office has cut the suggested checklist down. */
export const OFFICE_CHECKLIST = SUGGESTED_CHECKLIST.filter(({ id }) => KEPT.includes(id));

export type Files = Pick<Dependencies, 'incoming' | 'documents'>;

async function plainPdf(title: string, contract: Contract, remark: string): Promise<Buffer> {
  const { default: PdfDocument } = await import('pdfkit');
  const pdf = new PdfDocument({ size: 'LETTER', margin: 72 });
  pdf.fontSize(24).text(title).moveDown(0.5).fontSize(12).text(formatAddress(contract.property)).moveDown();
  pdf.text(`${remark} This is a made-up sample, and no real document.`.trim()).end();
  return buffer(pdf);
}

/** With the terms that the contract had before any amendment. */
function contractPdf(contract: Contract): Promise<Buffer> {
  const { amendments, parties, property, salePriceCents, acceptanceDate } = contract;
  const price = amendments.find(({ priceCents }) => priceCents)?.priceCents?.before ?? salePriceCents;
  const moved = amendments.flatMap(({ dates }) => dates).find(({ stepId }) => stepId === 'closing');
  const nameOf = (role: string): string => parties.find((party) => party.role === role)?.name ?? '';
  return samplePaper('Residential Purchase Agreement', [
    [
      'The seller agrees to sell and the buyer agrees to buy the property on these terms',
      [
        ['Buyer:', nameOf('buyer')],
        ['Seller:', nameOf('seller')],
        ['Property Address:', formatAddress(property)],
        ['Purchase Price:', price === null ? '' : formatDollars(toDollars(price))],
        ['Effective Date:', formatDate(acceptanceDate)],
        ['Closing Date:', formatDate(moved?.before ?? closingDateOf(contract))],
      ],
    ],
  ]);
}

/** Stores a made-up paper, and gives the command that files it. */
export async function paperFor(
  { incoming, documents }: Files,
  contract: Contract,
  title: string,
  where: Partial<UploadInput>,
  remark = '',
): Promise<Command> {
  const pdf = where.item_id === PURCHASE_CONTRACT ? contractPdf(contract) : plainPdf(title, contract, remark);
  return receive(incoming, Readable.from(await pdf), async (file): Promise<Command> => {
    await documents.put(contract.id, file);
    const input = { contract_id: contract.id, name: `${title}.pdf`, ...where };
    const content = { mediaType: 'application/pdf', size: file.size, sha256: file.sha256 };
    return (current, context) => addDocument(current, input, content, context);
  });
}

/** Returns the document if there is a note, and otherwise approves it. */
export function decideOn({ id, versions }: Document, note = ''): Command {
  const decision = note ? 'returned' : 'approved';
  return (contract, context) =>
    decideDocument(
      contract,
      { contract_id: contract.id, document_id: id, version: versions.length, decision, note },
      context,
    );
}
