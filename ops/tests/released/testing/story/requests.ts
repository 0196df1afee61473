import { expect } from 'vitest';

/** A request that must work. */
export async function must(user, route, body?) {
  const reply = await user.call(...route.split(' '), body);
  expect(reply.status, `${route}: ${JSON.stringify(reply.body)}`).toBeLessThan(300);
  return reply.body;
}

const VERSIONED = /\/contract(?:\/(?:steps|plan|amendment|review|cancel|reinstate))?$/;

/** One contract's requests by one of the cast, each with the contract's id, and its version where the route takes one. */
export function dealOf({ app, people }, contract_id) {
  return async (who, route, body = {}) => {
    const { version } = await app.product.deps.contracts.load(contract_id);
    return must(people[who], route, { contract_id, ...(VERSIONED.test(route) && { version }), ...body });
  };
}
