import { sql } from 'kysely';
import { dealOf, must } from './requests.ts';

export async function sendMail({ app, people, settle }, contract_id) {
  const { people: parties } = await people.agent.readContract(contract_id);
  const [buyer, seller] = ['buyer', 'seller'].map((role) => ({
    contract_id,
    person_id: parties.find((party) => party.role === role).person_id,
  }));
  for (const person of [buyer, seller]) await must(people.agent, 'POST /contract/links/invite', person);
  await app.product.remind(app.product.deps.clock());
  await settle();
  await must(people.agent, 'POST /contract/links/revoke', seller);

  const { rows } =
    await sql`select token from reminder_recipients where email = ${people.buyer.email}`.execute(app.db);
  for (const choice of ['not-me?', 'not-me?undo=1&', 'stop?'])
    await fetch(`${app.url}/reminders/${choice}token=${rows[0].token}&contract_id=${contract_id}`, {
      method: 'POST',
    });
  await must(people.agent, 'POST /contract/people/readmit', { contract_id, email: people.buyer.email });
  for (const who of ['agent', 'coordinator']) await must(people[who], 'POST /contract/links', buyer);
}

/** The seller's address is mistyped, so their copy fails. */
export async function writeMessages(office, id, document_id) {
  const deal = dealOf(office, id);
  const { people } = await office.people.agent.readContract(id);
  const [buyer, seller] = ['buyer', 'seller'].map(
    (role) => people.find((each) => each.role === role).person_id,
  );
  await must(office.people.coordinator, 'PATCH /account/signature', { signature: 'Toni\nMade-up Closings' });
  const text = { subject: '{{address}}: the offer', body: '{{greeting}}\n\n{{next_steps}}\n\n{{link}}' };
  const message = await deal('coordinator', 'POST /contract/message', {
    ...text,
    person_ids: [buyer, seller],
    document_ids: [document_id],
  });
  await office.settle();
  await deal('coordinator', 'POST /contract/message/dismiss', message);
  await deal('agent', 'POST /contract/message/copy', { ...text, person_ids: [seller] });
  const { body: weekly } = await office.people.agent.get('/drafts', { kind: 'weekly' });
  const { draft_id } = weekly.Items.find(({ contract_id }) => contract_id === id);
  await deal('coordinator', 'POST /contract/draft/discard', { draft_id });
}
