import { randomUUID } from 'node:crypto';
import { request } from 'undici';
import type { Database } from '#projections/database.ts';
import { hashPassword } from '#workers/identity/passwords.ts';
import { admitUser } from '#workers/identity/users.ts';
import { PASSWORD, signIn } from '../sign-in.ts';

export interface User {
  email: string;
  token: string;
  /** A Buffer is sent as a file, and any other body as JSON. An error status ends the benchmark. */
  call(method: 'GET' | 'POST' | 'PATCH', path: string, body?: object): Promise<Buffer>;
}

export const parsed = <Reply>(body: Buffer): Reply => JSON.parse(body.toString());

export async function enter(url: string, email: string): Promise<User> {
  const token = await signIn(url, email);
  return {
    email,
    token,
    async call(method, path, body): Promise<Buffer> {
      const isFile = Buffer.isBuffer(body);
      const reply = await request(`${url}/api${path}`, {
        method,
        headers: {
          authorization: token,
          ...(body && { 'content-type': isFile ? 'application/octet-stream' : 'application/json' }),
        },
        body: isFile ? body : body && JSON.stringify(body),
      });
      const bytes = Buffer.from(await reply.body.arrayBuffer());
      if (reply.statusCode >= 300) throw new Error(`${method} ${path} gave ${reply.statusCode}: ${bytes}`);
      return bytes;
    },
  };
}

/** Someone with no contracts, whatever an earlier run has left in the data. */
export async function newUser(url: string, db: Database): Promise<User> {
  const id = randomUUID();
  const email = `user-${id}@example.com`;
  await admitUser(db, { id, email, password_hash: await hashPassword(PASSWORD), name: null, phone: null });
  return enter(url, email);
}

export async function newContract({ call }: User): Promise<string> {
  const created = await call('POST', '/contract', {
    address: '1 Example Ave',
    city: 'Tempe',
    state: 'AZ',
    zipcode: '85281',
    contract_acceptance_date: '2027-01-04',
    closing_date: '2027-02-05',
  });
  return parsed<{ contract_id: string }>(created).contract_id;
}
