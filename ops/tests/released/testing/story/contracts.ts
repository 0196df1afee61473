import { signReceipt } from '#command-api/contracts/receipt.ts';
import { SAMPLE_CONTRACT } from '#ops/testing/client.ts';
import { documentsOf } from '#ops/testing/documents.ts';
import { dealOf, must } from './requests.ts';

export async function editDeal(office, id) {
  const deal = dealOf(office, id);
  await deal('coordinator', 'PATCH /contract', {
    apartment: '2',
    contract_acceptance_date: '2027-02-28',
    sale_price: 450_000.5,
    escrow_number: '0042',
    side: 'both',
    buyer_phone: '602-555-0102',
    co_buyer_name: null,
    steps: [
      {
        step_id: 'inspection',
        status: 'Completed',
        comments: 'Roof is sound 🏠',
        internal_note: 'Ask for a credit',
      },
      { step_id: 'walkthrough', due_date: '2027-04-07' },
    ],
  });
  const { steps } = await office.people.agent.readContract(id);
  const [first, second, third, ...rest] = steps.filter(({ step_id }) => step_id !== 'review');
  const survey = { ...third, step_id: 'survey', title: 'Survey', audience: 'our-side', timing: null };
  await deal('agent', 'PUT /contract/steps', {
    steps: [first, third, { ...second, document: 'required' }, survey, ...rest],
  });
  const otherAgent = { role: 'other_agent', name: 'Olive Sample', email: 'other@example.com' };
  await deal('agent', 'POST /contract/people', { ...otherAgent, reminders: false, updates_steps: true });
  const amendment = { closing_date: '2027-04-16', sale_price: 445_000, signed_on: '2027-03-02' };
  const values = [
    { field: 'closing_date', read: '2027-04-16', page: 1, doubtful: false },
    { field: 'sale_price', read: 446_000, page: 1, doubtful: true },
  ];
  const holder = { email: office.people.agent.email, amends: id };
  const reading = { sha256: 'a'.repeat(64), form: null, values };
  const file = {
    receipt: await signReceipt(office.app.product.deps, holder, reading),
    file_name: 'Repairs.pdf',
  };
  await deal('agent', 'POST /contract/amendment', { ...amendment, ...file, reason: 'Repairs', notify: true });
  await deal('broker', 'POST /contract/review', { note: 'In order' });
}

/** It moves from the 13 steps to Colorado's plan, and still needs most of its dates. */
export async function changePlan(office) {
  const place = { address: '5 Replanned Way', city: 'Denver', state: 'CO', zipcode: '80202' };
  const terms = {
    'time-of-day': { due_time: '17:00' },
    inspection: { due_date: '2027-03-12' },
    survey: { omit: true },
  };
  await dealOf(office, await office.people.agent.createContract(place))('agent', 'PATCH /contract/plan', {
    plan: 'colorado',
    terms,
  });
}

/** Gives the id of the document that stays. */
export async function fileDocuments({ app, people }, contract_id) {
  const documents = documentsOf(app, people.agent, contract_id);
  const { document_id } = await documents.upload('A made-up offer', { name: 'Offer.txt' });
  await documents.upload('A made-up offer, signed', { name: 'Offer.txt', document_id });
  await must(people.agent, 'PATCH /contract/document', { contract_id, document_id, audience: 'everyone' });
  await documents.withdraw((await documents.upload('A wrong file', { name: 'Wrong.txt' })).document_id);
  return document_id;
}

/** Gives the ids of a closed, a cancelled and a deleted contract. */
export async function endDeals(office) {
  const { agent, colleague } = office.people;
  const values = {
    ...SAMPLE_CONTRACT,
    address: '1 Imported Ln',
    contract_status: 'Closed',
    sale_price: '300k',
  };
  const dates = { contract_acceptance_date: '1/4/27', closing_date: '2/5/27' };
  const { rows } = await must(agent, 'POST /import/rows', {
    rows: [{ line: 2, values: { ...values, ...dates } }],
  });
  const closed = dealOf(office, rows[0].contract_id);
  await closed('agent', 'PATCH /contract', { steps: [{ step: 12, completed_on: '2027-02-08' }] });
  for (const status of ['In-progress', 'Completed'])
    await closed('agent', 'PATCH /contract', { steps: [{ step: 13, status }] });

  const cancelledId = await agent.createContract({ address: '2 Cancelled Ct', plan: 'arizona' });
  const cancelled = dealOf(office, cancelledId);
  await cancelled('agent', 'POST /contract/cancel', { reason: 'title', earnest_money: 'undecided' });
  await cancelled('agent', 'POST /contract/reinstate', { reason: 'Title cleared' });
  for (const earnest_money of ['disputed', 'buyer'])
    await cancelled('agent', 'POST /contract/cancel', { reason: 'financing', earnest_money });
  await cancelled('broker', 'POST /contract/reassign', { agent_email: colleague.email, reason: 'On leave' });

  const deletedId = await agent.createContract({ address: '3 Deleted Rd' });
  await agent.createContract({ contract_id: deletedId, address: '3 Deleted Dr' });
  const deleted = dealOf(office, deletedId);
  await deleted('broker', 'POST /contract/release', { reason: 'Not ours' });
  const archive = () =>
    deleted('agent', 'PATCH /contract/archive', { contract_archive_notes: 'Entered twice' });
  await archive();
  await deleted('agent', 'POST /contract/restore');
  await archive();
  return { closed: rows[0].contract_id, cancelled: cancelledId, deleted: deletedId };
}
