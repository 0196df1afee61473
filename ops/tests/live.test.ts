import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { MAY_END_ACCESS } from '#command-api/daily-work/live/fan-out.ts';
import { MAX_STREAMS_PER_PERSON } from '#command-api/daily-work/live/routes.ts';
import { callIdentity } from '#command-api/identity/testing/served.ts';
import { contractAggregate } from '#domain/contracts/evolve.ts';
import { seal } from '#event-store/chain.ts';
import { listenAs } from '#ops/testing/live.ts';
import { startProduct } from '#ops/testing/product.ts';
import { readBackup } from '../backup/format.ts';
import { fileOf, RELEASES } from './released/testing/releases.ts';

// Changes are made on one server and heard on another, which shares only its database.
let app;
let other;
beforeAll(async () => {
  app = await startProduct();
  other = await startProduct({ env: { ...app.env, PUBLIC_URL: app.url }, only: 'api' });
});
afterAll(async () => {
  await other?.stop();
  await app?.stop();
});

const listen = (user, since?) => listenAs(other.url, user, since);
const about = (...contract_ids) => ({ contract_ids, everything: false, access_ended: false });
const comment = (agent, id, comments) => agent.editContract(id, { steps: [{ step: 1, comments }] });

async function deal() {
  const [agent, buyer] = await Promise.all([app.user('agent'), app.user('buyer')]);
  return { agent, buyer, id: await agent.createContract({ buyer_email: buyer.email }) };
}

test('a change is announced by its contract alone, once the lists show it', async () => {
  const { agent, buyer, id } = await deal();
  const streams = [await listen(agent), await listen(buyer)];
  const saving = agent.editContract(id, { sale_price: 512_000 });
  for (const stream of streams) expect(await stream.next()).toEqual({ id: expect.any(String), ...about(id) });
  expect((await agent.get('/contracts')).body.Items[0].sale_price).toBe(512_000);
  await saving;
});

test("nobody hears of another's contract, and a buyer not of an internal note", async () => {
  const [{ agent, buyer, id }, strangers] = [await deal(), await deal()];
  const [agents, buyers] = [await listen(agent), await listen(buyer)];
  await comment(strangers.agent, strangers.id, 'Elsewhere');
  await agent.editContract(id, { steps: [{ step: 1, internal_note: 'Only for us' }] });
  expect(await agents.next()).toMatchObject(about(id));
  const second = await agent.createContract({ buyer_email: buyer.email });
  expect(await buyers.next()).toMatchObject(about(second));
});

test('a contract is read only if a listener has to do with it, and its past only for an outsider', async () => {
  const [{ agent, id }, strangers] = [await deal(), await deal()];
  const stream = await listen(agent);
  const { contracts } = other.product.deps;
  const [load, events] = [vi.spyOn(contracts, 'load'), vi.spyOn(contracts, 'events')];
  onTestFinished(() => vi.restoreAllMocks());
  await comment(strangers.agent, strangers.id, 'Elsewhere');
  await comment(agent, id, 'Here');
  expect(await stream.next()).toMatchObject(about(id));
  expect([load.mock.calls, events.mock.calls]).toEqual([[[id]], []]);
});

test("someone else's burst of changes makes nobody read everything again, unless they were away for it", async () => {
  const { agent, id } = await deal();
  const position = (await agent.get('/contracts')).headers.get('log-position');
  const stream = await listen(agent);
  const burst = Array.from({ length: 1200 }, () => ({ type: 'Counted', data: {} }));
  const envelope = {
    commandId: 'burst',
    actor: { kind: 'system' },
    actingFor: null,
    recordedAt: app.product.deps.clock(),
  };
  await app.product.deps.store.append(seal(burst, { ...envelope, stream: `tally-${id}` }));
  await comment(agent, id, 'After the burst');
  expect(await stream.next()).toMatchObject(about(id));
  expect(await (await listen(agent, position)).next()).toMatchObject({ everything: true });
});

test('a stream resumes after a drop with what it missed, and nothing that it had', async () => {
  const { agent, id } = await deal();
  const first = await listen(agent);
  await comment(agent, id, 'Heard');
  const { id: lastEventId } = await first.next();
  first.drop();
  const missed = await agent.createContract();
  expect(await (await listen(agent, lastEventId)).next()).toMatchObject(about(missed));
});

test('a change between a reply and the opening of the stream is heard', async () => {
  const { agent, id } = await deal();
  const position = (await agent.get('/contracts')).headers.get('log-position');
  await comment(agent, id, 'In between');
  expect(await (await listen(agent, position)).next()).toMatchObject(about(id));
});

test.each(['zzz', "0'; --"])('from the unknown position %s, everything is asked for again', async (since) => {
  const { agent } = await deal();
  expect(await (await listen(agent, since)).next()).toMatchObject({ everything: true });
});

test("leaving a contract ends a person's stream, and a new one hears no more of it", async () => {
  const { agent, buyer, id } = await deal();
  const stream = await listen(buyer);
  await agent.editContract(id, { buyer_email: 'corrected@example.com' });
  const last = await stream.next();
  expect([last.access_ended, await stream.next()]).toEqual([true, 'ended']);

  const again = await listen(buyer, last.id);
  await comment(agent, id, 'After they left');
  const second = await agent.createContract({ buyer_email: buyer.email });
  expect(await again.next()).toMatchObject(about(second));
});

test('every stored kind of event that can take a contract from someone is known to do so', async () => {
  const seers = (contract) =>
    contract
      ? [contract.agent.email, contract.side, contract.filing?.brokerageId, !contract.archive].concat(
          contract.parties.map(({ email }) => email).filter((email) => !contract.shutOut.includes(email)),
        )
      : [];
  const [contracts, ending] = [new Map(), new Set()];
  for await (const part of readBackup(fileOf(RELEASES.at(-1), 'backup.tar.gz'))) {
    for (const event of part.events?.filter(({ stream }) => stream.startsWith('contract-')) ?? []) {
      const before = contracts.get(event.stream) ?? null;
      const after = contractAggregate.evolve(before, event);
      contracts.set(event.stream, after);
      if (seers(before).some((each) => each && !seers(after).includes(each))) ending.add(event.type);
    }
    for await (const _chunk of part.content ?? []);
  }
  expect(ending).toContain('ContractReassigned');
  expect(MAY_END_ACCESS).toEqual(expect.arrayContaining([...ending]));
});

test('a coordinator hears the agent until they leave the team', async () => {
  const [{ agent, id }, coordinator] = [await deal(), await app.user('coordinator')];
  await coordinator.get('/tasks');
  const setTeam = (subscription_users) =>
    agent.patch('/sub-users', { email: agent.email, subscription_users });
  await setTeam([coordinator.email]);
  const stream = await listen(coordinator);
  await comment(agent, id, 'For the team');
  expect(await stream.next()).toMatchObject(about(id));
  await setTeam([]);
  expect([(await stream.next()).access_ended, await stream.next()]).toEqual([true, 'ended']);
});

test('a stream says nothing more after its session has ended', async () => {
  const { agent, buyer, id } = await deal();
  const stream = await listen(buyer);
  await callIdentity(`${app.url}/identity/`, 'GlobalSignOut', { AccessToken: buyer.tokens.AccessToken });
  await comment(agent, id, 'After the logout');
  expect(await stream.next()).toBe('ended');
});

test('a person has only so many streams, and a dropped one frees its place', async () => {
  const user = await app.user('agent');
  const streams = await Promise.all(Array.from({ length: MAX_STREAMS_PER_PERSON }, () => listen(user)));
  expect(new Set(streams.map(({ status }) => status))).toEqual(new Set([200]));
  expect((await listen(user)).status).toBe(429);
  streams[0].drop();
  await expect.poll(async () => (await listen(user)).status).toBe(200);
});
