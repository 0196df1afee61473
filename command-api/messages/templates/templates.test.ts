import { randomUUID } from 'node:crypto';
import { strFromU8, unzipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { BUILT_IN_TEMPLATES } from '#domain/messages/templates/built-in.ts';
import { startProduct, uniqueEmail } from '#ops/testing/product.ts';
import { draftTemplatesFor } from '#workers/messages/templates.ts';
import { waitForMail } from '#workers/outbox/testing/mail-folder.ts';

let server;
beforeAll(async () => {
  server = await startProduct();
});
afterAll(() => server.stop());

const WEEK = 'closing-week';
const TEXT = { name: 'News', subject: '{{address}}: news', body: '{{greeting}}', to: ['clients'] };

const setTeam = (agent, members, more = {}) =>
  agent.patch('/sub-users', { subscription_users: members.map(({ email }) => email), ...more });

async function office() {
  const [agent, casey, broker] = await Promise.all(
    ['Ann', 'Casey', 'Blake'].map((name) => server.user(name.toLowerCase(), { name })),
  );
  await setTeam(agent, [casey]);
  const { brokerage_id } = (await broker.post('/brokerage', { name: 'Sample Realty' })).body;
  await broker.post('/brokerage/invite', { email: agent.email });
  await agent.post('/brokerage/join', { brokerage_id });
  const agent_email = agent.email;
  const list = async (user, more = {}) => (await user.get('/templates', { agent_email, ...more })).body.Items;
  const find = async (user, id) => (await list(user)).find(({ template_id }) => template_id === id);
  return {
    ...{ agent, casey, broker, brokerage_id, list, find },
    save: (user, scope, more = {}) => user.post('/template', { ...TEXT, scope, agent_email, ...more }),
    remove: (user, scope, saved) => user.post('/template/remove', { scope, agent_email, ...saved }),
    async turn(user, automatic, template_id = WEEK, more = {}) {
      const { fingerprint } = (await find(agent, template_id)) ?? {};
      return user.patch('/template/automatic', { agent_email, template_id, automatic, fingerprint, ...more });
    },
  };
}

async function forDrafts(contractId, planOwner?, id = WEEK) {
  const { deps } = server.product;
  return (await draftTemplatesFor(deps, await deps.contracts.load(contractId), planOwner?.email)).get(id);
}

describe('libraries', () => {
  test("a person's version wins over the team's, then the brokerage's, and removing each brings the next back", async () => {
    const { agent, casey, broker, save, remove, find, list } = await office();
    const owners = [
      [casey, 'person'],
      [casey, 'team'],
      [broker, 'brokerage'],
    ];
    const saved = {};
    for (const [user, scope] of owners)
      saved[scope] = (await save(user, scope, { template_id: WEEK, name: scope })).body;

    expect(await list(casey)).toHaveLength(BUILT_IN_TEMPLATES.length);
    expect(await find(agent, WEEK)).toMatchObject({ scope: 'team', saved_by: { name: 'Casey' } });
    const versions = (await list(casey, { replaced: 'too' })).filter(
      ({ template_id }) => template_id === WEEK,
    );
    expect(versions.map(({ in_force }) => in_force)).toEqual([true, false, false, false]);
    for (const [user, scope] of owners) {
      expect(await find(casey, WEEK)).toMatchObject({ scope, name: scope });
      expect((await remove(user, scope, saved[scope])).status).toBe(200);
    }
    expect(await find(casey, WEEK)).toMatchObject({ scope: 'built-in', name: 'Closing week', version: null });
  });

  test("only brokers change a brokerage's, a broker has no team's, and whoever is removed loses both at once", async () => {
    const { agent, casey, broker, brokerage_id, save, remove, find } = await office();
    const ofBrokerage = (await save(broker, 'brokerage')).body;
    const ofTeam = (await save(casey, 'team')).body;
    const contract_id = await agent.createContract();
    const statuses = (replies) => Promise.all(replies.map(async (reply) => (await reply).status));
    const onTeam = (user) =>
      statuses([
        user.get('/templates', { agent_email: agent.email }),
        user.get('/templates', { contract_id }),
        save(user, 'team'),
        remove(user, 'team', ofTeam),
      ]);

    expect(await statuses([save(agent, 'brokerage'), remove(casey, 'brokerage', ofBrokerage)])).toEqual([
      403, 403,
    ]);
    expect(await onTeam(broker)).toEqual([403, 403, 403, 403]);
    expect(await find(casey, ofBrokerage.template_id)).toBeDefined();

    await broker.post('/brokerage/leave', { brokerage_id, email: agent.email });
    for (const user of [agent, casey]) expect(await find(user, ofBrokerage.template_id)).toBeUndefined();
    await setTeam(agent, []);
    expect(await onTeam(casey)).toEqual([403, 403, 403, 403]);
    expect(await find(agent, ofTeam.template_id)).toBeDefined();
  });

  test('a second editor is refused, and edits of other templates are no conflict', async () => {
    const { agent, casey, save, remove, find } = await office();
    const first = (await save(agent, 'team')).body;
    await save(casey, 'team');
    const edits = await Promise.all(
      [agent, casey].map((user) => save(user, 'team', { ...first, body: user.email })),
    );
    expect(edits.map(({ status }) => status).sort()).toEqual([200, 409]);
    const winner = edits.findIndex(({ status }) => status === 200);

    expect((await save(agent, 'team', { template_id: first.template_id })).status).toBe(409);
    expect((await remove(agent, 'team', first)).status).toBe(409);
    expect((await find(agent, first.template_id)).body).toBe([agent, casey][winner].email);

    await remove(agent, 'team', edits[winner].body);
    expect((await save(casey, 'team', edits[winner].body)).body.error).toMatch(/removed this template/);
  });

  test('a repeated request makes one template, and is not given the version of a later edit', async () => {
    const { agent, list, save } = await office();
    const headers = { 'idempotency-key': randomUUID() };
    const create = async () => (await agent.post('/template', { ...TEXT, scope: 'team' }, headers)).body;
    const first = await create();
    await save(agent, 'team', { ...first, body: 'Edited' });
    expect(await create()).toEqual(first);
    expect((await list(agent)).filter(({ scope }) => scope === 'team')).toMatchObject([{ body: 'Edited' }]);
  });

  test('every built-in template can be saved as it is, and what could never be sent is refused with its reason', async () => {
    const { agent, save } = await office();
    for (const { id, ...text } of BUILT_IN_TEMPLATES)
      expect((await save(agent, 'person', { template_id: id, ...text })).status, id).toBe(200);
    const invitation = { template_id: 'invitation' };
    for (const [change, field, reason] of [
      [{ body: '{{internal_note}}' }, 'body', /no merge field \{\{internal_note\}\}/],
      [{ subject: '{{timeline}}' }, 'subject', /subject cannot hold/],
      [{ body: 'Routing 021000021, account 123456789012' }, 'body', /wiring instructions/],
      [{ template_id: 'made-up' }, 'template_id', /UUID/],
      [invitation, 'body', /must hold \{\{link\}\}/],
      [{ ...invitation, body: '{{ LINK }} {{due.closing}}' }, 'body', /not about a step/],
      [{ ...invitation, body: '{{link}}', subject: '{{step_title}}' }, 'subject', /not about a step/],
    ]) {
      const { status, body } = await save(agent, 'team', change);
      expect([status, body.fields[field]]).toEqual([400, expect.stringMatching(reason)]);
    }
  });

  test('a library holds 100 templates, which can still be edited', async () => {
    const { agent, save } = await office();
    const saved = await Promise.all(Array.from({ length: 101 }, () => save(agent, 'team')));
    expect(saved.filter(({ status }) => status !== 200)).toMatchObject([
      { body: { error: expect.stringMatching(/up to 100/) } },
    ]);
    const { body } = saved.find(({ status }) => status === 200);
    expect((await save(agent, 'team', { ...body, name: 'Renamed' })).status).toBe(200);
  });

  test("Invite sends the team's invitation", async () => {
    const { agent, casey, save } = await office();
    await save(agent, 'team', {
      template_id: 'invitation',
      subject: 'Welcome to {{address}}',
      body: '{{link}}',
    });
    const buyer_email = uniqueEmail('buyer');
    const contract_id = await agent.createContract({ buyer_email });
    const { person_id } = (await agent.readContract(contract_id)).people.find(({ role }) => role === 'buyer');
    await casey.post('/contract/links/invite', { contract_id, person_id });
    expect((await waitForMail(server.mailFolder, buyer_email)).subject).toMatch(/^Welcome to /);
  });

  test("an account's download holds the libraries that it owns, and no other", async () => {
    const { agent, casey, broker, save } = await office();
    for (const [user, scope] of [
      [agent, 'person'],
      [casey, 'person'],
      [casey, 'team'],
      [broker, 'brokerage'],
    ])
      await save(user, scope, { name: user.email });
    async function downloaded({ tokens }) {
      const reply = await fetch(`${server.url}/api/account/export`, {
        headers: { authorization: tokens.IdToken },
      });
      const zip = unzipSync(new Uint8Array(await reply.arrayBuffer()));
      return JSON.parse(strFromU8(zip['templates.json'])).map(({ scope, name }) => [scope, name]);
    }
    expect(await downloaded(agent)).toEqual([
      ['person', agent.email],
      ['team', casey.email],
    ]);
    expect(await downloaded(casey)).toEqual([['person', casey.email]]);
    expect(await downloaded(broker)).toEqual([['brokerage', broker.email]]);
  });

  test("a plan's owner lends their own version only to contracts that they work on", async () => {
    const { agent, casey, save } = await office();
    await save(casey, 'person', { template_id: WEEK });
    const id = await agent.createContract({ side: 'buyer' });
    const names = async () => [(await forDrafts(id, casey)).name, (await forDrafts(id)).name];
    expect(await names()).toEqual(['News', 'Closing week']);
    await setTeam(agent, [casey], { sides: { [casey.email]: 'seller' } });
    expect(await names()).toEqual(['Closing week', 'Closing week']);
  });
});

describe('sending without review', () => {
  test('is off until a member turns it on, holds only where they work, and anyone on the team can stop it', async () => {
    const { agent, casey, find, turn } = await office();
    const id = await agent.createContract({ side: 'buyer' });
    const elsewhere = await casey.createContract();
    expect((await forDrafts(id)).automatic).toBeNull();

    await turn(casey, true);
    expect((await find(agent, WEEK)).automatic).toMatchObject({ sender: { name: 'Casey' }, paused: null });
    expect((await forDrafts(id)).automatic).toMatchObject({ sender: casey.email });
    expect((await forDrafts(id, undefined, 'congratulations')).automatic).toBeNull();
    expect((await forDrafts(elsewhere)).automatic).toBeNull();
    await setTeam(agent, [casey], { sides: { [casey.email]: 'seller' } });
    expect((await forDrafts(id)).automatic).toBeNull();

    await turn(agent, false);
    expect((await find(casey, WEEK)).automatic).toBeNull();
  });

  test('is bound to the words and addressees that were seen, whichever library changes them', async () => {
    const { agent, casey, broker, find, save, remove, turn } = await office();
    const id = await agent.createContract();
    const { fingerprint, name, subject, body, to } = await find(casey, WEEK);
    const same = { template_id: WEEK, name, subject, body, to };
    await turn(casey, true);
    const { since } = (await forDrafts(id)).automatic;

    for (const [user, scope, change] of [
      [broker, 'brokerage', { body: 'Other words' }],
      [agent, 'team', { subject: 'Another subject' }],
      [agent, 'team', { to: ['lender'] }],
    ]) {
      const saved = (await save(user, scope, { ...same, ...change })).body;
      expect((await find(casey, WEEK)).automatic.paused).toBe('changed');
      expect((await forDrafts(id)).automatic).toBeNull();
      expect((await turn(casey, true, WEEK, { fingerprint })).status).toBe(409);
      await remove(user, scope, saved);
    }
    // The words are back, but drafts that came meanwhile are older than this.
    expect((await forDrafts(id)).automatic.since > since).toBe(true);

    await save(agent, 'team', { ...same, name: 'Only renamed' });
    await save(casey, 'person', { ...same, body: 'My words' });
    expect((await forDrafts(id)).automatic).not.toBeNull();
    expect((await forDrafts(id, casey)).automatic).toBeNull();
  });

  test('stays paused when its sender is removed and taken on again, until they agree again', async () => {
    const { agent, casey, find, turn } = await office();
    const paused = async () => (await find(agent, WEEK)).automatic.paused;
    await turn(casey, true);
    await setTeam(agent, []);
    expect(await paused()).toBe('sender-left');
    expect((await turn(casey, true)).status).toBe(403);
    await setTeam(agent, [casey]);
    expect(await paused()).toBe('sender-left');
    await turn(casey, true);
    expect(await paused()).toBeNull();
  });

  test("is refused for a template that is for nobody, or that is one member's own", async () => {
    const { agent, save, turn } = await office();
    const { template_id } = (await save(agent, 'person')).body;
    expect((await turn(agent, true, 'invitation')).status).toBe(400);
    expect((await turn(agent, true, template_id)).status).toBe(404);
  });
});
