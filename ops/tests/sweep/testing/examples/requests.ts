export const plain = () => ({});
export const ofDeal = (contract_id) => ({ query: { contract_id } });

/** What the examples of several features start from. */
export function requestsOf(office) {
  const { people } = office;
  const asBroker = (request) => ({ by: people.broker, ...request });
  const newcomer = () => office.newUser('newcomer');
  const forAgent = () => ({ agent_email: people.agent.email, side: 'buyer' });
  const ofBuyer = async (contract_id) => ({
    body: { contract_id, person_id: await office.personId(contract_id, 'buyer') },
  });
  return { asBroker, newcomer, forAgent, ofBuyer };
}
