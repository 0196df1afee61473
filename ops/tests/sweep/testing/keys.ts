import { sql } from 'kysely';

/** Gives `keysOf(user)`: a caller for each kind of key. The personal ones are that user's. */
export function useKeys(office) {
  const made = new Map();

  async function make(maker, name, body) {
    const { key, key_id } = await office.must(maker, 'POST /api-keys', { body: { name, ...body } });
    if (name === 'revoked') await office.must(maker, 'POST /api-keys/revoke', { body: { key_id } });
    // Noting a use writes to the table, which would pass for a change that the request made.
    await sql`update api_keys set last_used_at = '2100-01-01' where id = ${key_id}`.execute(office.server.db);
    return { email: maker.email, tokens: { IdToken: `Bearer ${key}` } };
  }

  function once(maker, name, body) {
    const id = `${name} of ${maker.email}`;
    if (!made.has(id)) made.set(id, make(maker, name, body));
    return made.get(id);
  }

  return async (user, broker = office.people.broker) => ({
    personalRead: await once(user, 'personalRead', { scope: 'read' }),
    personalWrite: await once(user, 'personalWrite', { scope: 'write' }),
    brokerageRead: await once(broker, 'brokerageRead', { scope: 'read', brokerage: true }),
    brokerageWrite: await once(broker, 'brokerageWrite', { scope: 'write', brokerage: true }),
    revoked: await once(user, 'revoked', { scope: 'write' }),
  });
}
