// Work that takes several requests, or gives a file. Each errand gives up at a request that fails.
import { z } from 'zod';
import { sampleContract } from '../../demo/sample-contract.ts';
import type { Agent } from './agents.ts';
import { type Author, busyContract, type Command, upload } from './commands.ts';
import {
  addTodo,
  type Buyer,
  bookAppointment,
  reviewDocument,
  writeMessage,
  writeNote,
} from './desk-commands.ts';
import { isSuccess, jsonOf, type Reply, type Request } from './http.ts';

export interface Runner extends Author {
  /** Sends a request once, to either API. `token` stands in for the agent's. */
  ask(request: Request, token?: string): Promise<Reply>;
  /** Sends a command as a client does, with its retries, and returns the last status. */
  carryOut(command: Command, by?: Agent): Promise<number>;
}

/** Resolves to whether it got to its end. What it saw goes into the ledger, to be judged later. */
type Errand = (runner: Runner) => Promise<boolean>;

const people = z.object({ people: z.array(z.object({ person_id: z.string(), role: z.string() })) });
const documents = z.object({ Items: z.array(z.object({ document_id: z.string(), name: z.string() })) });
const madeKey = z.object({ key_id: z.string(), key: z.string() });
const address = z.object({ url: z.string() });

const withBuyer =
  (command: (author: Author, buyer: Buyer) => Command): Errand =>
  async (runner) => {
    const contractId = busyContract(runner).id;
    const reply = await runner.ask({ method: 'GET', path: `/contract?contract_id=${contractId}` });
    if (!isSuccess(reply.status)) return false;
    const personId = people.parse(jsonOf(reply)).people.find(({ role }) => role === 'buyer')?.person_id ?? '';
    return isSuccess(await runner.carryOut(command(runner, { contractId, personId })));
  };

const review: Errand = async (runner) => {
  const uploading = upload(runner);
  await runner.carryOut(uploading);
  const [{ mark, receipts: [receipt] = [] } = {}] = uploading.entries;
  if (!receipt) return false;
  const reply = await runner.ask({
    method: 'GET',
    path: `/contract/documents?contract_id=${receipt.contractId}`,
  });
  if (!isSuccess(reply.status)) return false;
  const id =
    documents.parse(jsonOf(reply)).Items.find(({ name }) => name === `${mark}.txt`)?.document_id ?? '';
  return isSuccess(await runner.carryOut(reviewDocument(runner, receipt.contractId, id)));
};

const readFile: Errand = async ({ ask, ledger, random }) => {
  const street = `${random.between(1, 9999)} Sample Palm Way`;
  const reply = await ask({
    method: 'POST',
    path: '/contract/read',
    body: await sampleContract(undefined, street),
  });
  // A refusal of a sound file is an answer too, and a wrong one.
  if (isSuccess(reply.status) || reply.status === 400) ledger.readings.push({ street, reply: jsonOf(reply) });
  return isSuccess(reply.status);
};

const exportHistory: Errand = async (runner) => {
  const query = `contract_id=${busyContract(runner).id}&format=${runner.random.pick(['json', 'zip'])}`;
  const { status, body } = await runner.ask({ method: 'GET', path: `/contract/history/export?${query}` });
  if (isSuccess(status)) runner.ledger.exports.push(body);
  return isSuccess(status);
};

const seal: Errand = async ({ ask, ledger }) => {
  const { status, body } = await ask({ method: 'POST', path: '/brokerage/seal' });
  if (isSuccess(status)) ledger.seals.push(body);
  return isSuccess(status);
};

/** Fetches the feed as a calendar program does. */
export const syncCalendar = async ({
  ask,
  agent: { calendar },
}: Pick<Runner, 'ask' | 'agent'>): Promise<boolean> => {
  const named = await ask({ method: 'GET', path: '/calendar' });
  if (!isSuccess(named.status)) return false;
  const path = new URL(address.parse(jsonOf(named)).url).pathname.slice('/api'.length);
  const { status, body, tag } = await ask({ method: 'GET', path, unlessTag: calendar.tag });
  if (status === 200) Object.assign(calendar, { tag, text: body.toString() });
  if (status === 200 || status === 304) calendar.statuses.push(status);
  return status === 200 || status === 304;
};

const useKey: Errand = async (runner) => {
  const { ask, agent, ledger } = runner;
  const made = await ask({ method: 'POST', path: '/api-keys', body: { name: 'Sample CRM', scope: 'write' } });
  if (!isSuccess(made.status)) return false;
  const { key_id, key } = madeKey.parse(jsonOf(made));
  const tryKey = async (): Promise<number> =>
    (await ask({ method: 'GET', path: '/todos?limit=1' }, key)).status;
  const before = await tryKey();
  await runner.carryOut(writeNote(runner), { ...agent, token: key });
  const revoked = isSuccess(
    (await ask({ method: 'POST', path: '/api-keys/revoke', body: { key_id } })).status,
  );
  const after = revoked ? await tryKey() : undefined;
  ledger.keys.push({ id: key_id, before, after });
  return isSuccess(before) && after === 401;
};

export const ERRANDS: Record<string, Errand> = {
  todo: async (runner) => isSuccess(await runner.carryOut(addTodo(runner))),
  note: async (runner) => isSuccess(await runner.carryOut(writeNote(runner))),
  appointment: withBuyer(bookAppointment),
  message: withBuyer(writeMessage),
  review,
  reading: readFile,
  export: exportHistory,
  seal,
  calendar: syncCalendar,
  key: useKey,
};

/** Only a broker reviews. */
export const errandsOf = ({ email }: Agent): [string, Errand][] =>
  Object.entries(ERRANDS).filter(([name]) => name !== 'review' || email.startsWith('broker'));
