import { randomUUID } from 'node:crypto';

export function documentExamples(office) {
  return {
    'POST /contract/document': (contract_id) => ({
      query: { contract_id, name: 'Offer.txt' },
      body: Buffer.from(randomUUID()),
    }),
    'PATCH /contract/document': async (contract_id) => ({
      body: { contract_id, document_id: await office.upload(contract_id), audience: 'everyone' },
    }),
    'POST /contract/document/withdraw': async (contract_id) => ({
      body: { contract_id, document_id: await office.upload(contract_id), version: 1, reason: 'Wrong file' },
    }),
  };
}
