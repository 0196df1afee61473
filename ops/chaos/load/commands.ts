import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { NOTICES_A_CONTRACT } from '#command-api/contracts/notice-limits.ts';
import { addDays } from '#domain/calendar/dates.ts';
import type { Random } from '../random.ts';
import type { Agent } from './agents.ts';
import type { Request } from './http.ts';
import type { Entry, Ledger, Receipt } from './ledger.ts';

export interface Command {
  request: Request;
  /** One, or one for each row of an import. */
  entries: Entry[];
  /** Whether the API promises that sending it again does no harm. */
  repeatable: boolean;
  /** From a successful reply, in the order of the entries. */
  receiptsIn(reply: unknown): Receipt[];
}

export interface Author {
  ledger: Ledger;
  random: Random;
  agent: Agent;
}

const TODAY = new Date().toISOString().slice(0, 10);
/** Far enough back that some steps are overdue, so that digests are due. */
const ACCEPTED = addDays(TODAY, -20);
export const CLOSING = addDays(TODAY, 40);
/** Few enough that an agent's clients often edit the same contract at once. */
const BUSY_CONTRACTS = 4;

const saved = z
  .object({ contract_id: z.string(), version: z.int() })
  .transform(({ contract_id, version }) => [{ contractId: contract_id, version }]);

const imported = z
  .object({ rows: z.array(z.object({ contract_id: z.string() })) })
  .transform(({ rows }) => rows.map(({ contract_id }) => ({ contractId: contract_id, version: undefined })));

const streetOf = ({ mark }: Entry): string => `1 ${mark} St`;
const numberOf = ({ mark }: Entry): number => Number(mark.replace(/\D/g, ''));

export function busyContract({
  random,
  agent,
}: Pick<Author, 'random' | 'agent'>): Agent['contracts'][number] {
  return random.pick(agent.contracts.slice(-BUSY_CONTRACTS));
}

export function single(entry: Entry, request: Request, keyed: boolean): Command {
  return {
    request: { ...request, key: keyed ? entry.mark : undefined },
    entries: [entry],
    repeatable: keyed,
    receiptsIn: (reply) => saved.parse(reply),
  };
}

/** `guard` is what makes a retry safe: an idempotency key, a client-chosen id, or nothing. */
export function create({ ledger, random }: Author, guard: 'key' | 'id' | 'nothing'): Command {
  const entry = ledger.enter('create', ['ContractCreated']);
  const body = {
    ...(guard === 'id' && { contract_id: randomUUID() }),
    address: streetOf(entry),
    city: 'Phoenix',
    state: 'AZ',
    zipcode: '85018',
    contract_acceptance_date: ACCEPTED,
    closing_date: CLOSING,
    buyer_name: 'Bea Sample',
    buyer_email: `buyer-${random.between(1, 20)}@example.com`,
    seller_email: `seller-${random.between(1, 20)}@example.com`,
  };
  const command = single(entry, { method: 'POST', path: '/contract', body }, guard === 'key');
  if (guard !== 'id') return command;
  // A retry must return the same contract, which may be at a later version by then.
  const receiptsIn = (reply: unknown): Receipt[] =>
    command.receiptsIn(reply).map(({ contractId }) => ({ contractId, version: undefined }));
  return { ...command, repeatable: true, receiptsIn };
}

/** Two events, which must be stored together or not at all. With a version, the edit may conflict. */
export function edit(author: Author, fields: object = {}): Command {
  const { ledger, random } = author;
  const entry = ledger.enter('edit', ['StepCommented', 'StepNoted']);
  const { id, version } = busyContract(author);
  const body = {
    contract_id: id,
    ...(random.chance(0.3) && { version }),
    steps: [
      { step: random.between(1, 3), comments: entry.mark },
      { step: 5, internal_note: entry.mark, status: random.pick(['In-progress', 'Completed']) },
    ],
    ...fields,
  };
  return single(entry, { method: 'PATCH', path: '/contract', body }, random.chance(0.6));
}

/** A unique signing date tells this amendment's mail from that of the contract's other amendments. */
function amend(author: Author): Command {
  const { ledger, random } = author;
  const entry = ledger.enter('amendment', ['ContractAmended']);
  const { id, version } = busyContract(author);
  const body = {
    contract_id: id,
    version,
    signed_on: addDays(ACCEPTED, numberOf(entry) % 360),
    reason: entry.mark,
    // Notices are limited per contract and day, and a refusal would only keep the client waiting.
    notify: version < 2 * NOTICES_A_CONTRACT,
    sale_price: 400_000 + numberOf(entry),
    ...(random.chance(0.5) && { closing_date: addDays(CLOSING, random.between(1, 30)) }),
  };
  return single(entry, { method: 'POST', path: '/contract/amendment', body }, random.chance(0.6));
}

export const contentOf = (mark: string): Buffer =>
  Buffer.from(`${mark} is a made-up document.\n`.repeat(2000));

export function upload(author: Author): Command {
  const entry = author.ledger.enter('upload', ['DocumentAdded']);
  const path = `/contract/document?contract_id=${busyContract(author).id}&name=${entry.mark}.txt`;
  return single(entry, { method: 'POST', path, body: contentOf(entry.mark) }, author.random.chance(0.6));
}

function importRows({ ledger, random }: Author): Command {
  const entries = [1, 2, 3].map(() => ledger.enter('imported row', ['ContractCreated']));
  const lines = [
    'Address,City,State,ZIP code,Acceptance date,Closing date',
    ...entries.map((entry) => `${streetOf(entry)},Phoenix,AZ,85018,${ACCEPTED},${CLOSING}`),
  ];
  const key = random.chance(0.5) ? entries[0]?.mark : undefined;
  return {
    request: { method: 'POST', path: '/import', body: Buffer.from(lines.join('\n')), key },
    entries,
    repeatable: true,
    receiptsIn: (reply) => imported.parse(reply),
  };
}

/** What someone might look at after a change. */
export function nextRead(author: Author): string {
  const { id } = busyContract(author);
  return author.random.pick(['/tasks', `/contract?contract_id=${id}`, `/contract/history?contract_id=${id}`]);
}

/** `stranger` is another agent, whose contracts this one may not touch. */
export function nextCommand(author: Author, stranger: Agent): Command {
  const { random } = author;
  const roll = random.between(1, 100);
  if (roll <= 12) return create(author, random.pick(['key', 'id', 'nothing'] as const));
  if (roll <= 55) return edit(author);
  if (roll <= 75) return amend(author);
  if (roll <= 88) return upload(author);
  if (roll <= 92) return importRows(author);
  // These two must be refused entirely, although their step changes are valid.
  if (roll <= 96) return edit(author, { closing_date: addDays(ACCEPTED, -1) });
  return edit(author, { contract_id: busyContract({ random, agent: stranger }).id });
}
