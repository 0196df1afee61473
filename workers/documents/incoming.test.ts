import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { temporaryFolder } from '#ops/testing/temporary-folder.ts';
import { receive } from './incoming.ts';

test.each([
  ['ENOSPC', 507],
  ['EFBIG', 503],
  ['EROFS', 503],
  ['EIO', 503],
])('a disk that fails with %s gives %i, and keeps nothing', async (code, status) => {
  const folder = temporaryFolder();
  async function* failing() {
    yield Buffer.from('The start');
    throw Object.assign(new Error(code), { code });
  }
  await expect(receive({ folder, reserveBytes: 0 }, failing(), async () => {})).rejects.toMatchObject({
    status,
  });
  expect(readdirSync(folder)).toEqual([]);
});
