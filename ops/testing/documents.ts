import { createHash } from 'node:crypto';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

export const sha256 = (content) => createHash('sha256').update(content).digest('hex');

export const filesIn = (folder) =>
  existsSync(folder)
    ? readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile())
    : [];

/** One user's requests about the documents of one contract. */
export function documentsOf({ url }, user, contract_id) {
  const authorization = user.tokens.IdToken;
  const address = (path, query) =>
    `${url}/api/contract/${path}?${new URLSearchParams({ contract_id, ...query })}`;
  return {
    uploadAddress: address('document', { name: 'Offer.pdf' }),
    async upload(body, query = {}, headers = {}) {
      const response = await fetch(address('document', { name: 'Offer.pdf', ...query }), {
        method: 'POST',
        headers: { authorization, 'content-type': 'application/octet-stream', ...headers },
        body,
        duplex: 'half',
      });
      return { status: response.status, ...(await response.json()) };
    },
    download: (document_id, query = {}) =>
      fetch(address('document', { document_id, ...query }), { headers: { authorization } }),
    zip: () => fetch(address('history/export', { format: 'zip' }), { headers: { authorization } }),
    list: async () => (await user.get('/contract/documents', { contract_id })).body,
    withdraw: (document_id, version = 1) =>
      user.post('/contract/document/withdraw', { contract_id, document_id, version, reason: 'Wrong file' }),
  };
}
