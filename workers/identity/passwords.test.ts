import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { hashPassword } from './passwords.ts';

test('a rush of sign-ins does not make other work wait behind it', async () => {
  let hashed = 0;
  const rush = Array.from({ length: 10 }, () => hashPassword('Made-up-passw0rd').then(() => hashed++));
  await readFile(import.meta.filename);
  // With every thread taken, the read would begin only after the seventh.
  expect(hashed).toBeLessThan(7);
  await Promise.all(rush);
});
