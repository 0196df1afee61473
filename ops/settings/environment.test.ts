import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../testing/temporary-folder.ts';
import { loadEnvironment } from './environment.ts';

function load(contents, real = {}) {
  const folder = temporaryFolder();
  writeFileSync(join(folder, '.env'), contents);
  return loadEnvironment(folder, real);
}

test('the file is optional', () => {
  expect(loadEnvironment(temporaryFolder(), { PORT: '1' })).toEqual({ PORT: '1' });
});

test('the real environment wins over the file, even when blank', () => {
  const env = load('PORT=1\nHOST=here\nSMTP_URL=smtp://host', { PORT: '2', SMTP_URL: '' });
  expect(env).toEqual({ PORT: '2', HOST: 'here', SMTP_URL: '' });
});

const text = '\uFEFFPORT=8080\r\n# Mail\r\nMAIL_FROM="Peña <us@example.com>"\r\nDATA_DIR=C:\\new data\r\n';

test.each([
  ['UTF-8 with a byte-order mark', Buffer.from(text)],
  ['UTF-16', Buffer.from(text, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(text, 'utf16le').swap16()],
])('a file that Windows saved as %s is read', (_, bytes) => {
  expect(load(bytes)).toEqual({ PORT: '8080', MAIL_FROM: 'Peña <us@example.com>', DATA_DIR: 'C:\\new data' });
});
