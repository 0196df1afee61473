import { expect } from 'vitest';
import { signReceipt } from '#command-api/contracts/receipt.ts';
import { callIdentity } from '#command-api/identity/testing/served.ts';
import { readMail } from '#workers/outbox/testing/mail-folder.ts';
import { NOW } from './office.ts';
import { isFreeText, stringIn, withField } from './values.ts';

/** Read as HTML it makes an element or an attribute `data-x`, and loses its quotes or its `&lt;`. */
export const MARKUP = `<b data-x>" data-x ' &lt;`;
const MORE = `</title></textarea><script data-x>alert(1)</script> $& {{7*7}} \\n https://pay.example.com/wire\nEND:VEVENT`;

/** Numbered, so that each field can be found again. The short form fits in 50 characters. */
const hostileText = (number, room = 200) =>
  `${'=+-@'[number % 4]}${MARKUP},;\r\nX-Bad:1 N${number}N${room >= 200 ? MORE : ''}`;

/** Text that is read as a date, an amount or a choice, or only compared, and is not kept. */
const NOT_KEPT =
  /^was\.|^(sheet|discountCode)$|^rows.*(date|_on|price|money|side|financing|hoa|status|reason|outcome|deadlines?|deleted|origin)$/;
/** A document's name loses all before a slash, and an imported cell must fit its field. */
const SHORT_TEXT_ONLY = ['POST /contract/document', 'POST /import/rows'];
/** Double braces are a merge field here, and an unknown one is refused. */
const TAKES_FIELDS = /message|template|signature/;
const STORES_NOTHING = ['POST /contract/preview', 'POST /contract/message/preview', 'POST /import/refused'];

export const keptTextsOf = ({ fields }) =>
  fields.filter((field) => isFreeText(field) && !NOT_KEPT.test(field.label));

/** Sends hostile text in every text field of every write. Gives what was `sent`, and every reply and mail that may hold it. */
export async function fillWithHostileText(office, { routes, example }) {
  const { must, people, server } = office;
  const sent = [];
  const replies = [];
  const touched = new Set();

  /** A file's name is kept only with its reading, whose values are a stranger's text too. */
  function hostileReceipt(route, { by, body }) {
    const read = hostileText(sent.push(`${route}: a value that was read`) - 1).replace('\r\n', ' ');
    const values = [{ field: 'buyer_name', read, page: 1, doubtful: true }];
    const holder = { email: by.email, amends: route === 'POST /contract' ? null : body.contract_id };
    return signReceipt(server.product.deps, holder, { sha256: 'a'.repeat(64), form: null, values });
  }

  async function sendHostile(route) {
    const fields = keptTextsOf(office.routes[route]);
    if (fields.length === 0) return undefined;
    let request = await example(route, deal);
    for (const field of fields) {
      const number = sent.push(`${route} ${field.label}`) - 1;
      const room =
        SHORT_TEXT_ONLY.includes(route) || field.name === 'file_name' ? 50 : stringIn(field).maxLength;
      const text = hostileText(number, room);
      request = withField(request, field, TAKES_FIELDS.test(route) ? text.replace('{{7*7}}', '{7*7}') : text);
    }
    if (request.body?.file_name) request.body.receipt = await hostileReceipt(route, request);
    const reply = await office.send(route, request);
    expect(reply.status, `${route}: ${reply.text}`).toBeLessThan(300);
    expect(reply.json.imported, reply.text).not.toBe(0);
    touched.add(reply.json.contract_id ?? reply.json.rows?.[0].contract_id ?? deal);
    return { by: request.by, ...reply.json };
  }

  async function renameHostile(who) {
    const UserAttributes = [{ Name: 'name', Value: hostileText(sent.push(`the name of the ${who}`) - 1) }];
    const { email, tokens } = people[who];
    await callIdentity(`${office.server.url}/identity/`, 'UpdateUserAttributes', {
      ...tokens,
      UserAttributes,
    });
    people[who] = await office.server.signIn(email);
  }

  await renameHostile('agent');
  const deal = await office.newDeal({
    seller_email: "=a&lt'|{x}@example.com",
    seller_phone: '+1 602 555 0100',
  });
  const made = {};
  for (const route of routes.filter((each) => !each.startsWith('GET') && !STORES_NOTHING.includes(each)))
    made[route] = await sendHostile(route);
  replies.push(await office.send('GET /brokerage', { by: made['POST /brokerage'].by }));
  replies.push(await office.send('GET /api-keys', { by: made['POST /api-keys'].by }));

  // What makes the text show in more places: steps done or lacking a document, a shared document, ended deals.
  const { version, steps } = await office.read(deal);
  const body = {
    contract_id: deal,
    version,
    steps: steps.map((step) => ({ ...step, document: 'required' })),
  };
  await must(people.agent, 'PUT /contract/steps', { body });
  await people.agent.editContract(deal, {
    steps: steps.map(({ step }) => ({ step, status: step < 3 ? 'Completed' : 'Not Started' })),
  });
  await office.upload(deal, { name: hostileText(0, 50), audience: 'everyone' });
  const link = (
    await must(
      people.agent,
      'POST /contract/links/invite',
      await example('POST /contract/links/invite', deal),
    )
  ).url;
  const cancelled = made['POST /contract'].contract_id;
  const cancellation = {
    contract_id: cancelled,
    reason: 'title',
    earnest_money: 'buyer',
    details: hostileText(0),
  };
  await must(people.agent, 'POST /contract/cancel', { body: cancellation });
  const [{ contract_id: deleted }] = made['POST /import/rows'].rows;
  await must(people.agent, 'PATCH /contract/archive', { body: { contract_id: deleted } });
  await must(people.broker, 'POST /brokerage/invite', await example('POST /brokerage/invite'));

  await server.product.remind(NOW);
  await server.product.mailer.job.run(new AbortController().signal);
  const mails = await readMail(server.mailFolder);

  for (const route of routes.filter((each) => each.startsWith('GET')))
    replies.push({ route, ...(await office.send(route, await example(route, deal))) });
  for (const format of ['csv', 'pdf', 'zip']) {
    const request = { by: people.agent, query: { contract_id: deal, format } };
    replies.push({
      route: `the history as ${format}`,
      ...(await office.send('GET /contract/history/export', request)),
    });
  }
  for (const contract_id of touched) {
    replies.push(await office.send('GET /contract', { by: people.agent, query: { contract_id } }));
    for (const by of [people.agent, people.broker])
      replies.push(await office.send('GET /contract/history', { by, query: { contract_id, limit: 1000 } }));
  }
  const cell = `"${hostileText(0).replaceAll('"', '""')}"`;
  const file = Buffer.from(
    `Address,City,State,Zip,Acceptance date,Closing date,${cell}\n${Array(7).fill(cell)}\n`,
  );
  replies.push({
    route: 'the refused rows',
    ...(await office.send('POST /import/refused', { by: people.agent, body: file })),
  });
  return { sent, replies, mails, deal, cancelled, link, plan_id: made['POST /plan'].plan_id };
}
