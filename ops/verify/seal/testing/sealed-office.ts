import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { seal as chainEvents } from '#event-store/chain.ts';
import { dailySealJob } from '#workers/audit/seals/daily-job.ts';
import { temporaryFolder } from '../../../testing/temporary-folder.ts';
import { tamper } from '../../testing/tamper.ts';
import { logFindings } from '../against-log.ts';
import { readSealAt } from '../read-seal-file.ts';

/** A brokerage whose agent has a contract at each address. Each has a note, and ends in a corrected price. */
export async function openOffice(server, addresses = ['1 Touched St', '2 Spared St']) {
  const [broker, agent] = [await server.user('broker'), await server.user('agent')];
  const { brokerage_id } = (await broker.post('/brokerage', { name: 'Sample Realty' })).body;
  await broker.post('/brokerage/invite', { email: agent.email });
  await agent.post('/brokerage/join', { brokerage_id });
  const ids = [];
  for (const address of addresses) {
    const id = await agent.createContract({ address });
    await agent.post('/contract/note', { contract_id: id, text: 'Called the lender' });
    for (const sale_price of [400_000, 410_000]) await agent.editContract(id, { sale_price });
    ids.push(id);
  }
  return { broker, agent, brokerage_id, ids };
}

export async function sealNow(user) {
  const { status, body } = await user.post('/brokerage/seal');
  if (status !== 200) throw new Error(`Sealing gave ${status}: ${JSON.stringify(body)}`);
  return body;
}

export const runDailySeals = (server) => dailySealJob(server.product.deps).run(new AbortController().signal);

const bytesOf = (seal) => (Buffer.isBuffer(seal) ? seal : Buffer.from(JSON.stringify(seal)));

export function savedSeal(seal) {
  const path = join(temporaryFolder(), 'seal.json');
  writeFileSync(path, bytesOf(seal));
  return path;
}

/** Sends a seal as the page does. */
export async function dropSeal(server, user, seal) {
  const reply = await fetch(`${server.url}/api/brokerage/seal/check`, {
    method: 'POST',
    headers: { authorization: user.tokens.IdToken, 'content-type': 'application/json' },
    body: bytesOf(seal),
  });
  return { status: reply.status, body: await reply.json() };
}

/** What `verify --seal` finds. */
export async function verifySeal(server, file) {
  const { seal, findings } = await readSealAt(savedSeal(file));
  return [...(await logFindings(seal, server.product.deps)), ...findings];
}

/** Such as `altered: 1 Touched St`, without repeats. */
export const briefly = (findings) => [
  ...new Set(findings.map(({ kind, contract }) => `${kind}: ${contract?.address.split(',')[0] ?? 'office'}`)),
];

export const eventsIn = (server, stream) => server.product.deps.store.readStream(stream);

export async function viewsCaughtUp(server) {
  const { store, views } = server.product.deps;
  await views.reach(await store.head(), 20_000);
}

/** Changes the log, and makes every table that remembers it agree. */
export async function rewrite(server, statements) {
  // The views' checkpoint would show that the log's very last event was removed.
  await (await server.user('bystander')).get('/account');
  await viewsCaughtUp(server);
  await tamper(
    server.db,
    `${statements};
    delete from disputed_ends;
    delete from stream_ends;
    insert into stream_ends select distinct on (stream) stream, version, hash from events order by stream, version desc;
    delete from contract_summaries where 'contract-' || contract_id not in (select stream from events)`,
  );
}

/** Appends an event with a right hash, and any time. */
export async function forge(server, stream, event, recordedAt) {
  const last = (await eventsIn(server, stream)).at(-1);
  const envelope = { stream, commandId: randomUUID(), actor: last.actor, actingFor: null, recordedAt };
  await server.product.deps.store.append(chainEvents([event], envelope, { ...last, recordedAt }));
  await viewsCaughtUp(server);
}

/** Adds a copy of a contract at another address, with the original's times. */
export async function forgeContract(server, originalId, address) {
  const id = randomUUID();
  const [created, filed] = await eventsIn(server, `contract-${originalId}`);
  const data = { ...created.data, id, property: { ...created.data.property, address } };
  const events = [{ type: created.type, data }, ...(filed?.type === 'ContractFiled' ? [filed] : [])];
  await server.product.deps.store.append(chainEvents(events, { ...created, stream: `contract-${id}` }));
  await viewsCaughtUp(server);
  return id;
}

export const replaceKey = (server) => sql`delete from export_key`.execute(server.db);
