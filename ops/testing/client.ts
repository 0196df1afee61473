/** Calls the API over HTTP with a token. Each call gives `{status, body, headers}`. */
export function apiClient(url, token?) {
  async function call(method, path, body?, headers = {}) {
    const response = await fetch(`${url}/api${path}`, {
      method,
      headers: {
        ...(token && { authorization: `Bearer ${token}` }),
        ...(body !== undefined && { 'content-type': 'application/json' }),
        ...headers,
      },
      body: body === undefined || typeof body === 'string' ? body : JSON.stringify(body),
    });
    const isJson = response.headers.get('content-type')?.includes('json');
    return {
      status: response.status,
      headers: response.headers,
      body: await (isJson ? response.json() : response.text()),
    };
  }

  async function succeed(method, path, body?) {
    const reply = await call(method, path, body);
    if (reply.status >= 300)
      throw new Error(`${method} ${path} gave ${reply.status}: ${JSON.stringify(reply.body)}`);
    return reply.body;
  }

  return {
    call,
    get: (path, query?) => call('GET', query ? `${path}?${new URLSearchParams(query)}` : path),
    post: (path, body?, headers?) => call('POST', path, body, headers),
    put: (path, body?, headers?) => call('PUT', path, body, headers),
    patch: (path, body?, headers?) => call('PATCH', path, body, headers),
    /** Gives the new contract's id. */
    createContract: async (fields = {}) =>
      (await succeed('POST', '/contract', { ...SAMPLE_CONTRACT, ...fields })).contract_id,
    editContract: (id, fields) => succeed('PATCH', '/contract', { contract_id: id, ...fields }),
    readContract: (id) => succeed('GET', `/contract?contract_id=${id}`),
  };
}

export const SAMPLE_CONTRACT = {
  address: '4120 E Sample Rd',
  city: 'Phoenix',
  state: 'AZ',
  zipcode: '85018',
  contract_acceptance_date: '2027-03-01',
  closing_date: '2027-04-09',
};
