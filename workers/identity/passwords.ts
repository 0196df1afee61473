import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto';
import pLimit from 'p-limit';

// 32 MB per hash. Each hash records its own cost, so this can be raised without locking anyone out.
const COST = { N: 2 ** 15, r: 8, p: 1 };

// Node's thread pool has four threads, which opening a file or a database connection also needs. A burst of
// sign-ins that used all four would make those time out.
const limitConcurrency = pLimit(2);

function derive(password: string, salt: string, cost: typeof COST): Promise<Buffer> {
  return limitConcurrency(
    () =>
      new Promise((resolve, reject) => {
        // Keyboards differ in how they encode an accented letter.
        scrypt(
          password.normalize('NFKC'),
          salt,
          32,
          { ...cost, maxmem: 256 * cost.N * cost.r },
          (error, key) => (error ? reject(error) : resolve(key)),
        );
      }),
  );
}

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16).toString('base64url');
  const key = await derive(password, salt, COST);
  return ['scrypt', COST.N, COST.r, COST.p, salt, key.toString('base64url')].join('$');
}

/** Does the same work when there is no hash, so that timing does not reveal who has an account. */
export async function isPassword(password: string, hash: string | undefined): Promise<boolean> {
  if (!hash) return hashPassword(password).then(() => false);
  const [, N, r, p, salt = '', key = ''] = hash.split('$');
  const derived = await derive(password, salt, { N: Number(N), r: Number(r), p: Number(p) });
  return timingSafeEqual(derived, Buffer.from(key, 'base64url'));
}
