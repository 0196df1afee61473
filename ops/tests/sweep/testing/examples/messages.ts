import { uniqueEmail } from '#ops/testing/product.ts';
import { recordFailure } from '#workers/messages/written/deliveries.ts';
import { ofDeal, plain, requestsOf } from './requests.ts';

export function messageExamples(office) {
  const { people, must } = office;
  const { ofBuyer } = requestsOf(office);

  const message = async (contract_id) => ({
    body: {
      contract_id,
      person_ids: [await office.personId(contract_id, 'buyer')],
      subject: 'A question',
      body: 'For our side: a message',
    },
  });

  async function failedMessage(contract_id) {
    const { body } = await message(contract_id);
    const { message_id } = await must(people.agent, 'POST /contract/message', { body });
    const delivery = { contractId: contract_id, messageId: message_id, personId: body.person_ids[0] };
    await recordFailure(office.server.product.deps, delivery, 'No such mailbox');
    return { body: { contract_id, message_id } };
  }

  /** An introduction to someone new, since a draft can be discarded only once. */
  async function newDraft(contract_id) {
    const person = { contract_id, role: 'other', email: uniqueEmail('kin') };
    await must(people.agent, 'POST /contract/people', { body: person });
    const { Items } = await must(people.agent, 'GET /contract/drafts', { query: { contract_id } });
    const { draft_id } = Items.find(({ readers }) => readers[0].email === person.email);
    return { body: { contract_id, draft_id } };
  }

  return {
    'GET /drafts': () => ({ query: { kind: 'weekly' } }),
    'GET /contract/drafts': ofDeal,
    'POST /contract/draft/discard': newDraft,
    'GET /merge-fields': plain,
    'GET /account/signature': plain,
    'GET /contract/messages': ofDeal,
    'GET /messages/failures': async (id) => {
      await failedMessage(id);
      return {};
    },
    'PATCH /account/signature': () => ({ body: { signature: `Yours, ${uniqueEmail('agent')}` } }),
    'POST /contract/links/invite': ofBuyer,
    'POST /contract/message': message,
    'POST /contract/message/preview': message,
    'POST /contract/message/copy': message,
    'POST /contract/message/dismiss': failedMessage,
  };
}
