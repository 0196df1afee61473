import { beforeEach, expect, test } from 'vitest';
import { useApp } from '#web/testing/app.ts';
import {
  all,
  check,
  chooseFromMenu,
  click,
  expectFilled,
  field,
  fill,
  find,
  follow,
  gone,
  part,
  partWith,
  press,
  see,
  user,
} from '#web/testing/page.ts';

const app = useApp({ now: '2027-03-03T19:00:00.000Z' });

const TC = 'Transaction Coordinator';
const TEXT = { name: 'News', subject: 'News', body: 'Some news', to: ['clients'] };

let agent;
let casey;
beforeEach(async () => {
  [agent, casey] = await Promise.all([
    app.product.user('agent', { name: 'Ann Sample' }),
    app.product.user('casey', { name: 'Casey Sample' }),
  ]);
  await agent.patch('/sub-users', { subscription_users: [casey.email] });
});

const saveAsCasey = async (more = {}) =>
  (await casey.post('/template', { ...TEXT, scope: 'team', agent_email: agent.email, ...more })).body;
const savedOf = async (owner) =>
  (await owner.get('/templates')).body.Items.filter(({ scope }) => scope !== 'built-in');
const stored = async (id) =>
  (await agent.get('/templates')).body.Items.find(({ template_id }) => template_id === id);
const dialogOf = (page) => part(page, 'dialog');

async function insert(page, search) {
  await press(page, 'Insert a merge field');
  await user.type(await field(page, 'Find a merge field'), search);
  await click(() => all(page, 'option').find((option) => option.hasAttribute('data-combobox-option')));
}

test('a new template is written with picked fields, previewed on a contract, and saved for the team', async () => {
  await agent.createContract({ address: '7 Sample Way', buyer_name: 'Bea Sample' });
  const page = await app.openAs(agent, 'Agent', '/today');
  await chooseFromMenu(page, 'Templates');
  await follow(page, 'New template');
  await fill(page, { 'Template Name': 'Inspection', Subject: 'About ', Message: 'Due {{nonsense}}' });
  await check(page, 'Our buyers');
  await press(page, 'Save Template');
  await find(page, 'textbox', 'Message', { description: /no merge field \{\{nonsense\}\}/ });

  await fill(page, { Message: 'Due ' });
  await insert(page, 'inspection completed');
  await click(() => all(page, 'textbox', 'Subject')[0]);
  await insert(page, 'street');
  await insert(page, 'own link');
  await see(part(page, 'region', 'Preview'), /About 7 Sample Way/);
  await press(page, 'Save Template');
  await find(page, 'heading', 'Inspection', { level: 1 });
  expect(await savedOf(agent)).toMatchObject([
    {
      scope: 'team',
      to: ['buyers'],
      subject: 'About {{address}}',
      body: 'Due {{due.inspection}}\n\n{{link}}',
    },
  ]);
});

test("a coordinator customizes a built-in template for one agent's team, and restores the original", async () => {
  const other = await app.product.user('agent', { name: 'Zed Sample' });
  await other.patch('/sub-users', { subscription_users: [casey.email] });
  const page = await app.openAs(casey, TC, '/templates');
  await fill(page, { Team: other.email });
  await expectFilled(page, { Team: other.email });
  await follow(page, 'Closing week');
  await follow(page, 'Customize');
  await fill(page, { Subject: 'Nearly there' });
  await press(page, 'Save Template');
  await see(page, /^This version is in force, in place of/);
  expect([await savedOf(agent), await savedOf(other)]).toMatchObject([
    [],
    [{ template_id: 'closing-week', subject: 'Nearly there' }],
  ]);

  await follow(page, 'Templates');
  await fill(page, { Team: other.email });
  await see(page, "Zed Sample's team can use and change these");
  await follow(partWith(page, 'region', "Zed Sample's team can use and change these"), 'Closing week');
  await press(page, 'Restore the original');
  await press(dialogOf(page), 'Restore Original');
  await see(page, 'A built-in template.');
  expect(await savedOf(other)).toEqual([]);
});

test("a colleague's edit is merged or asked about, and their removal loses no typing", async () => {
  app.expectFailedRequests(409);
  const first = await saveAsCasey();
  const { template_id } = first;
  const page = await app.openAs(agent, 'Agent', `/templates/team/${template_id}/edit`);
  await fill(page, { Message: 'My news' });
  const second = await saveAsCasey({ ...first, subject: 'Their subject' });
  await press(page, 'Save Template');
  await see(page, /someone else saved first/);
  await expectFilled(page, { Subject: 'Their subject', Message: 'My news' });

  const third = await saveAsCasey({ ...second, subject: 'Their subject', body: 'Their news' });
  await press(page, 'Save Template');
  await see(dialogOf(page), /Their news/);
  expect((await stored(template_id)).body).toBe('Their news');
  await click(() => all(dialogOf(page), 'button')[0]);
  await gone(page, 'dialog');

  await casey.post('/template/remove', { scope: 'team', agent_email: agent.email, ...third });
  await press(page, 'Save Template');
  await see(page, /^Someone removed this template/);
  await press(page, 'Save Template');
  await find(page, 'heading', 'News', { level: 1 });
  expect(await stored(template_id)).toMatchObject({ subject: 'Their subject', body: 'My news' });
});

test('sending without review shows what it approves, even if that changes meanwhile, and says why it is paused', async () => {
  app.expectFailedRequests(409);
  const first = await saveAsCasey();
  const { template_id } = first;
  const page = await app.openAs(agent, 'Agent', `/templates/team/${template_id}`);
  await see(page, /none of your plans has this template/);
  await click(part(page, 'switch', 'Send without review', { checked: false }));
  await see(dialogOf(page), 'Some news');
  const second = await saveAsCasey({ ...first, body: 'Other news' });
  await press(dialogOf(page), 'Send without review');
  await see(dialogOf(page), /has changed since you looked/);
  await see(dialogOf(page), 'Other news');
  expect((await stored(template_id)).automatic).toBeNull();
  await press(dialogOf(page), 'Send without review');
  await see(page, /^On\. .* goes to our clients in your name/);

  await saveAsCasey({ ...second, to: ['lender'] });
  await app.openAs(casey, TC, `/templates/team/${template_id}`);
  await see(page, 'Its words or addressees have changed since Ann Sample turned this on.');
  await click(part(page, 'switch', 'Send without review'));
  await see(page, /^Off\./);
});

test("a plan attaches the team's template, and a removed step takes its messages along", async () => {
  const { template_id } = await saveAsCasey();
  await agent.post('/template', { ...TEXT, name: 'Private', scope: 'person' });
  const page = await app.openAs(agent, 'Agent', '/plans/default');
  await see(part(page, 'region', 'Messages'), /5 days before “Recording Confirmation/);
  await follow(page, 'Copy and change');
  await press(page, 'Remove: Open Escrow File - Earnest money deposited');
  await press(page, 'Add a message');
  await press(page, 'Save Plan');
  await find(page, 'combobox', 'Template of message 6', { description: 'Choose a template' });
  await fill(page, { 'Template of message 6': 'News', 'Days of message 6': '10' });
  await press(page, 'Save Plan');
  await find(page, 'heading', 'Plans', { level: 1 });
  const { messages } = (await agent.get('/plans')).body.Items.find(({ owner }) => owner);
  expect(messages.map(({ step }) => step)).not.toContain('earnest-money');
  expect(messages[5]).toMatchObject({ template: template_id, step: 'closing', when: 'before', days: 10 });
});

test('a signature is saved under Account, unless it holds wiring instructions', async () => {
  app.expectFailedRequests(400);
  const page = await app.openAs(casey, TC, '/account');
  await fill(page, { 'Your signature': 'Routing 021000021, account 123456789012' });
  await press(page, 'Save signature');
  await see(page, /wiring instructions/);
  await fill(page, { 'Your signature': 'Casey\nMade-up Closings' });
  await press(page, 'Save signature');
  await see(page, 'Your signature is saved.');
  expect((await casey.get('/account/signature')).body.signature).toBe('Casey\nMade-up Closings');
});
