// A made-up office, in which every type of event happens at least once, and all of it through the API.

import { sql } from 'kysely';
import { expect } from 'vitest';
import { subscribe } from './story/billing.ts';
import { changePlan, editDeal, endDeals, fileDocuments } from './story/contracts.ts';
import { bookAppointments, keepTodosAndNotes } from './story/daily-work.ts';
import { sendMail, writeMessages } from './story/messages.ts';
import { addWebhooks, formTeam, foundBrokerage, savePlans, sealRecords } from './story/office.ts';
import { questionsAbout } from './story/questions.ts';
import { must } from './story/requests.ts';
import { reviewDocuments } from './story/reviews.ts';
import { keepTemplates } from './story/templates.ts';

export const START = '2027-01-20T16:00:00.000Z';

/** The mail server refuses this address. */
export const MISTYPED = 'mistyped@example.com';

const CAST = {
  agent: 'Dana Sample',
  coordinator: 'Toni Sample',
  broker: 'Blake Sample',
  colleague: 'Casey Sample',
  buyer: 'Zoë Sample',
  subscriber: 'Sky Sample',
};

/** Plays it from `START`. Gives what to ask about it afterwards, and the exports of its open contract. */
export async function playStory({ app, stripe, setClock }) {
  const { store, views } = app.product.deps;
  const people = {};
  for (const [who, name] of Object.entries(CAST)) {
    people[who] = await app.user(`${who}@example.com`, { name });
    await must(people[who], 'GET /account');
  }

  async function settle() {
    await views.reach(await store.head(), 20_000);
    const unfinished = async () =>
      (await sql`select key from mail_outbox where not finished`.execute(app.db)).rows;
    await expect.poll(unfinished, { timeout: 30_000 }).toEqual([]);
    await views.reach(await store.head(), 20_000);
  }

  async function moveTo(instant) {
    await settle();
    setClock(instant);
    for (const who of Object.keys(people)) people[who] = await app.signIn(people[who].email);
  }

  const office = { app, stripe, people, settle, moveTo };
  await subscribe(office);
  await formTeam(office);
  const earlier = '2027-03-01T16:00:00.000Z';
  await moveTo(earlier);
  const open = await people.coordinator.createContract({
    agent_email: people.agent.email,
    plan: await savePlans(office),
    buyer_name: CAST.buyer,
    buyer_email: people.buyer.email,
    co_buyer_name: 'Entered by mistake',
    seller_name: 'Lee Sample',
    seller_email: MISTYPED,
  });
  await foundBrokerage(office, [open]);
  await moveTo('2027-03-03T16:00:00.000Z');
  await editDeal(office, open);
  await keepTodosAndNotes(office, open);
  await bookAppointments(office, open);
  const documentId = await fileDocuments(office, open);
  await reviewDocuments(office, open);
  await writeMessages(office, open, documentId);
  await sendMail(office, open);
  const ended = await endDeals(office);
  await changePlan(office);
  await keepTemplates(office);
  await addWebhooks(office);
  await sealRecords(office);

  const exports = {};
  for (const format of ['json', 'zip']) {
    const reply = await fetch(`${app.url}/api/contract/history/export?contract_id=${open}&format=${format}`, {
      headers: { authorization: people.agent.tokens.IdToken },
    });
    expect(reply.status).toBe(200);
    exports[`history.${format}`] = Buffer.from(await reply.arrayBuffer());
  }
  await settle();
  return { questions: questionsAbout({ open, ...ended }, documentId, earlier), exports };
}
