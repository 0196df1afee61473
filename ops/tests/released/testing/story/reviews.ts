import { documentsOf } from '#ops/testing/documents.ts';
import { must } from './requests.ts';

export async function reviewDocuments({ app, people: { agent, broker }, settle }, contract_id) {
  const rule = (route, body) => must(broker, `POST /contract/${route}`, { contract_id, ...body });
  await must(broker, 'PATCH /brokerage/policy', { review_days: 2, keep_years: 5 });
  const items = [
    { item_id: 'agency', name: 'Agency disclosure', due_step: 'accepted' },
    { item_id: 'lead', name: 'Lead-based paint disclosure', states: ['AZ'], sides: ['buyer'] },
  ];
  await must(broker, 'PUT /brokerage/checklist', { items, reason: 'Made-up policy' });

  const documents = documentsOf(app, agent, contract_id);
  const { document_id } = await documents.upload('Unsigned', { name: 'Agency.txt', item_id: 'agency' });
  await rule('document/review', { document_id, version: 1, decision: 'returned', note: 'Not signed' });
  await settle();
  await documents.upload('Signed', { name: 'Agency.txt', document_id });
  await rule('document/review', { document_id, version: 2, decision: 'approved' });
  await rule('checklist/waive', { item_id: 'lead', reason: 'Built in 1994' });
  await rule('checklist/request', { name: 'Septic report', reason: 'It has a tank' });
  await rule('hold', { reason: 'A complaint' });
  await rule('hold/lift', { reason: 'Dismissed' });
  await rule('hold', { reason: 'An audit' });
}
