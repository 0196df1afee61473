// Needs Node 20 and a write key. The contract that it adds is made up.
const { SERVER, KEY } = process.env;

async function call(method, path, body) {
  const reply = await fetch(`${SERVER}/api${path}`, {
    method,
    headers: { Authorization: `Bearer ${KEY}`, 'Content-Type': 'application/json' },
    body: JSON.stringify(body),
  });
  const answer = await reply.json();
  if (!reply.ok) throw new Error(`${reply.status}: ${answer.error}`);
  return answer;
}

const inDays = (days) => new Date(Date.now() + days * 864e5).toISOString().slice(0, 10);

// 1. Create a contract. Its steps and their dates come from a plan.
const { contract_id } = await call('POST', '/contract', {
  address: '12 Example Way',
  city: 'Phoenix',
  state: 'AZ',
  zipcode: '85018',
  contract_acceptance_date: inDays(-2),
  closing_date: inDays(35),
});

// 2. Complete its first open step.
const { steps } = await call('GET', `/contract?contract_id=${contract_id}`);
const { step_id } = steps.find((step) => step.status !== 'Completed');
await call('PATCH', '/contract/step', { contract_id, step_id, status: 'Completed' });

// 3. Read the list. While `next` is not null, pass it as `cursor` for more.
const list = await call('GET', '/contracts');
for (const { address, closing_date } of list.Items) console.log(address, 'closes', closing_date);

// 4. Read the history, which names the key.
const history = await call('GET', `/contract/history?contract_id=${contract_id}`);
for (const { sentence, key } of history.Items) console.log(sentence, key ? `[${key.name}]` : '');
