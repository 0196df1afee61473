import { z } from 'zod';
import { type SealRecord, sealDayAt } from '#domain/audit/seals/chain.ts';
import { type Statement, sealName } from '#domain/audit/seals/seal.ts';
import { describeFinding } from '#domain/audit/seals/wording.ts';
import { formatDate } from '#domain/calendar/format.ts';
import { unlessUnreadable } from '#event-store/repository.ts';
import { parseStream } from '#event-store/streams.ts';
import type { WorkerDependencies } from '../../dependencies.ts';
import type { LetterKind } from '../../letters.ts';
import type { Block, Letter } from '../../outbox/letter.ts';
import { queueMails } from '../../outbox/outbox.ts';
import { statementOf } from './seal-records.ts';

const SEAL_MAIL = 'seal';
const FAULTS_LISTED = 20;

const sealed = z.object({
  hash: z.string(),
  daily: z.boolean(),
  stamp: z.enum(['none', 'failed', 'stamped']),
});
const details = sealed.extend({ subjectId: z.string() });

/** A brokerage's brokers, or the agent who asked. */
async function readersOf({ seals, brokerages }: WorkerDependencies, subjectId: string): Promise<string[]> {
  const brokerage = await brokerages.load(subjectId);
  if (brokerage) return brokerage.members.flatMap(({ email, role }) => (role === 'broker' ? email : []));
  const { dailyFor } = await seals.load(subjectId);
  return dailyFor ? [dailyFor] : [];
}

const paragraph = (text: string): Block => ({ type: 'paragraph', text });

function faultBlocks({ faults, number }: Statement): Block[] {
  if (faults.length === 0) return [];
  const isNew = faults.some(({ found_in }) => found_in === number);
  const more = faults.length - FAULTS_LISTED;
  return [
    {
      type: 'warning',
      title: isNew ? 'Your records were changed or damaged' : 'Earlier seals found changes or damage',
      text: 'Keep all of your earlier seals, and tell whoever runs this server.',
    },
    ...faults
      .slice(0, FAULTS_LISTED)
      .map((fault) => paragraph(`${describeFinding(fault)} Found by seal ${fault.found_in}.`)),
    ...(more > 0 ? [paragraph(`The attached file lists ${more.toLocaleString('en-US')} more.`)] : []),
  ];
}

const STAMP_WORDS: Record<SealRecord['stamp'], string> = {
  none: '',
  stamped: ' A timestamp authority has stamped it.',
  failed: ' The timestamp authority gave no stamp, so only this e-mail shows when it was made.',
};

function wording(statement: Statement, { hash, stamp }: z.infer<typeof sealed>, publicUrl: string): Letter {
  const { subject, number, sealed_at, contracts, faults } = statement;
  const title = `Seal ${number} of ${formatDate(sealDayAt(sealed_at))}`;
  const isNew = faults.some(({ found_in }) => found_in === number);
  const count = `${contracts.length.toLocaleString('en-US')} contract${contracts.length === 1 ? '' : 's'}`;
  return {
    subject: `${title}: ${isNew ? 'your records were changed or damaged' : 'please keep this e-mail'}`,
    heading: title,
    blocks: [
      ...faultBlocks(statement),
      paragraph(
        `The attached file is a signed note of how the history of ${count} stands today, for ${subject.name}.${STAMP_WORDS[stamp]}`,
      ),
      paragraph(
        'Keep it in your own inbox, where whoever runs the server cannot reach it. If anyone ever rewrites that history, this file will show it. To check, drop it on the Audit page.',
      ),
      { type: 'button', label: 'Open the Audit page', url: `${publicUrl}/brokerage/audit` },
    ],
    footer: `You get a seal every day because ${subject.kind === 'agent' ? 'you asked for it under Account' : 'you are a broker'}. If one does not come, ask why. This one's hash begins ${hash.slice(0, 16)}.`,
  };
}

export const sealLetter: LetterKind = {
  kind: SEAL_MAIL,

  queuedBy: {
    type: 'RecordsSealed',
    async react({ id, stream, data }, tx, deps): Promise<void> {
      const seal = { ...sealed.parse(data), subjectId: parseStream(stream).id };
      if (!seal.daily) return;
      const readers = (await unlessUnreadable(readersOf(deps, seal.subjectId))) ?? [];
      const mails = readers.map((to) => ({
        key: `${SEAL_MAIL}:${id}:${to}`,
        kind: SEAL_MAIL,
        to,
        details: seal,
        bulk: true,
      }));
      await queueMails(tx, mails);
    },
  },

  async compose(mail, deps): Promise<Letter | null> {
    const seal = details.parse(mail.details);
    const file = await statementOf(deps.db, seal.subjectId, seal);
    if (!file || !(await readersOf(deps, seal.subjectId)).includes(mail.to)) return null;
    const { statement, content } = file;
    return {
      ...wording(statement, seal, deps.publicUrl),
      attachments: [
        { filename: sealName(statement), contentType: 'application/json', content: Buffer.from(content) },
      ],
    };
  },
};
