import { requestsOf } from './requests.ts';

export function sealExamples(office) {
  const { asBroker } = requestsOf(office);
  const { people } = office;
  const send = (...request) => office.send(...request);

  /** Everyone who may seal does so once. Gives the broker's file. */
  let sealing;
  async function sealed() {
    sealing ??= Promise.all(Object.values(people).map((by) => send('POST /brokerage/seal', { by })));
    await sealing;
    return (await send('GET /brokerage/seal', asBroker())).bytes;
  }

  return {
    'POST /brokerage/seal': () => asBroker(),
    'GET /brokerage/seals': () => asBroker(),
    'GET /brokerage/seal': () => sealed().then(() => asBroker()),
    'POST /brokerage/seal/check': async () => asBroker({ body: await sealed() }),
    'GET /account/daily-seal': () => ({}),
    'PUT /account/daily-seal': async () => {
      const { enabled } = (await people.creator.get('/account/daily-seal')).body;
      return { by: people.creator, body: { enabled: !enabled } };
    },
  };
}
