import { randomUUID } from 'node:crypto';
import type { Dependencies } from '#command-api/dependencies.ts';
import { nameOfDocument } from '#domain/contracts/document.ts';
import type { PartyRole } from '#domain/contracts/party.ts';
import type { Text } from '#domain/messages/merge/fill.ts';
import { BUILT_IN_TEMPLATES } from '#domain/messages/templates/built-in.ts';
import { copyToPassOn, recordCopy, writeMessage } from '#domain/messages/write-message.ts';
import { listContracts } from '#projections/contracts/list-contracts.ts';
import { unlessRefused } from '#workers/errors.ts';
import { loadScene } from '#workers/messages/written/scene.ts';
import { AGENT, COORDINATOR, type DemoUser } from './office.ts';
import type { Stage } from './stage.ts';

// Every message here is made up. The demo has no mail server, so they go to its local mailbox.

interface Written {
  by: DemoUser;
  to: PartyRole[];
  /** A built-in template's id, or the words themselves. */
  text: string | Text;
  step?: string;
  document?: string;
  /** For a reader who has no e-mail address. */
  isCopied?: true;
}

const MESSAGES: Record<string, Written[]> = {
  '4120 E Sample Rd': [
    {
      by: COORDINATOR,
      to: ['hoa'],
      isCopied: true,
      text: {
        subject: '{{address}}: transfer documents',
        body: '{{greeting}}\n\n{{full_address}} closes on {{closing_date}}. Could you send the transfer documents to {{title_company}} this week?',
      },
    },
    {
      by: COORDINATOR,
      to: ['loan_officer', 'escrow_officer', 'other_agent'],
      text: {
        subject: '{{address}}: closing has moved to {{closing_date}}',
        body: '{{greeting}}\n\nBoth sides signed the amendment yesterday. The open deadlines are now:\n\n{{deadlines}}\n\n{{link}}',
      },
    },
    {
      by: AGENT,
      to: ['buyer', 'co_buyer'],
      document: 'Signed addendum.pdf',
      text: {
        subject: '{{address}}: your signed addendum',
        body: '{{greeting}}\n\nThe signed addendum is attached, for your records. Here is what comes next:\n\n{{next_steps}}\n\n{{link}}',
      },
    },
  ],
  '88 W Example Ave': [{ by: COORDINATOR, to: ['loan_officer'], text: 'status-request', step: 'appraisal' }],
  '7 Placeholder Ct': [{ by: COORDINATOR, to: ['seller'], text: 'weekly-update' }],
};

/** Writes a few messages from the demo agent's open files. */
export async function seedMessages(deps: Dependencies, stage: Stage): Promise<void> {
  const at = deps.clock();
  const { items } = await listContracts(deps.db, {
    whose: { agent: AGENT.email, side: 'both' },
    status: 'Pending',
    archived: 'no',
    order: 'earliest',
    limit: 100,
    now: at,
  });
  for (const { contract_id, address } of items) {
    for (const { by, to, text, step, document, isCopied } of MESSAGES[address] ?? []) {
      const scene = await loadScene(deps, contract_id, by.email);
      const { parties, documents } = scene.contract;
      const words = typeof text === 'string' ? BUILT_IN_TEMPLATES.find(({ id }) => id === text) : text;
      if (!words) throw new Error(`There is no template ${text}.`);
      const message = {
        id: randomUUID(),
        contract_id,
        person_ids: parties.filter(({ role }) => to.includes(role)).map(({ id }) => id),
        subject: words.subject,
        body: words.body,
        step_id: step,
        template_id: typeof text === 'string' ? text : null,
        document_ids: documents.filter((each) => nameOfDocument(each) === document).map(({ id }) => id),
      };
      await stage.onActivity({ id: contract_id, email: by.email, at }, () =>
        isCopied
          ? recordCopy(by.email, message, unlessRefused(copyToPassOn(scene, message)).copy)
          : writeMessage(scene, message),
      );
    }
  }
}
