// Whatever a broker writes on a file reaches the team that works on it.
import { z } from 'zod';
import { checklistOf, openReviewsOf } from '#domain/contracts/checklist/checklist.ts';
import type { Contract } from '#domain/contracts/contract.ts';
import { workingTeam } from '#domain/contracts/working-team.ts';
import { formatAddress, formatStreet } from '#domain/places/address.ts';
import { loadAccount } from '#event-store/repositories.ts';
import { unlessUnreadable } from '#event-store/repository.ts';
import { parseStream } from '#event-store/streams.ts';
import type { WorkerDependencies } from '../dependencies.ts';
import type { LetterKind } from '../letters.ts';
import type { Letter } from '../outbox/letter.ts';
import { queueMails } from '../outbox/outbox.ts';

const ruling = z.object({
  by: z.string(),
  at: z.string(),
  documentId: z.string().optional(),
  itemId: z.string().optional(),
});
const details = ruling.extend({ contractId: z.string() });

type Details = z.infer<typeof details>;

interface Telling {
  /** Follows the street in the subject, and the broker in the text. */
  did: string;
  quote: string;
  next?: string;
}

async function teamOf({ accounts }: WorkerDependencies, contract: Contract): Promise<string[]> {
  const agent = await unlessUnreadable(loadAccount(accounts, contract.agent.email));
  return workingTeam(contract, agent?.team ?? []);
}

/** `tell` returns undefined if there is nothing to say, or no longer. */
function brokerLetter(
  kind: string,
  type: string,
  tell: (contract: Contract, about: Details) => Telling | undefined,
): LetterKind {
  return {
    kind,
    queuedBy: {
      type,
      async react({ id, stream, data }, tx, deps): Promise<void> {
        const about = { ...ruling.parse(data), contractId: parseStream(stream).id };
        const contract = await deps.contracts.load(about.contractId);
        if (!contract || !tell(contract, about)) return;
        const readers = (await teamOf(deps, contract)).filter((to) => to !== about.by);
        await queueMails(
          tx,
          readers.map((to) => ({ key: `${kind}:${id}:${to}`, kind, to, details: about })),
        );
      },
    },
    async compose(mail, deps): Promise<Letter | null> {
      const about = details.parse(mail.details);
      const contract = await deps.contracts.load(about.contractId);
      const telling = contract && !contract.archive && tell(contract, about);
      if (!telling || !(await teamOf(deps, contract)).includes(mail.to)) return null;
      const { did, quote, next } = telling;
      return {
        subject: `${formatStreet(contract.property)}: your broker ${did}`,
        heading: `Your broker ${did}`,
        replyTo: about.by,
        blocks: [
          {
            type: 'paragraph',
            text: `On the file of ${formatAddress(contract.property)}, ${about.by} wrote:`,
          },
          { type: 'quote', text: quote },
          ...(next ? [{ type: 'paragraph', text: next } as const] : []),
          {
            type: 'button',
            label: 'Open the checklist',
            url: `${deps.publicUrl}/contract-details/${contract.id}/documents`,
          },
        ],
      };
    },
  };
}

export const brokerLetters: LetterKind[] = [
  brokerLetter('document-returned', 'DocumentReturned', (contract, { documentId, at }) => {
    const review = openReviewsOf(checklistOf(contract)).find(({ document }) => document.id === documentId);
    if (review?.decision?.at !== at) return undefined;
    const next = 'Upload a new version, and it goes back to your broker.';
    return { did: `returned ${review.version.name}`, quote: review.decision.note, next };
  }),

  brokerLetter('document-requested', 'DocumentRequested', (contract, { itemId, at }) => {
    const item = checklistOf(contract).items.find(({ id }) => id === itemId);
    if (item?.state !== 'missing' || item.ruling?.at !== at) return undefined;
    return { did: `asks for ${item.name}`, quote: item.ruling.reason };
  }),

  brokerLetter('approval-note', 'DocumentApproved', ({ filing, documents }, { documentId, at }) => {
    const decision = filing?.decisions.findLast((each) => each.documentId === documentId);
    if (decision?.at !== at || !decision.note) return undefined;
    const name = documents.find(({ id }) => id === documentId)?.versions[decision.number - 1]?.name;
    return { did: `approved ${name}, with a note`, quote: decision.note };
  }),

  brokerLetter('sign-off-note', 'ContractReviewed', ({ filing }, { at }) =>
    filing?.review?.at === at && filing.review.note
      ? { did: 'signed off the file, with a note', quote: filing.review.note }
      : undefined,
  ),
];
