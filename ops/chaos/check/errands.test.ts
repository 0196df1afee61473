import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../../testing/temporary-folder.ts';
import { checkCalendar, checkDelayed, checkKeys, checkReadings } from './errands.ts';
import { checkBackups, checkExports, checkSeals, hasRecentBackup } from './files.ts';
import { checkDelivery, checkRecorded } from './mail.ts';

const details = (breaches) => breaches.map(({ detail }) => detail);

test('a reading must give what the file says', () => {
  const read = (address) => ({ street: '1 Oak', reply: { contract: { address, earnest_money: 10_000 } } });
  expect(checkReadings([read('1 Oak')])).toEqual([]);
  expect(checkReadings([read('2 Oak'), { street: '1 Oak', reply: { error: 'Unreadable' } }])).toHaveLength(2);
});

test('a key works from when it is made until it is revoked, and the log says so', () => {
  const log = ['ApiKeyMade', 'ApiKeyRevoked'].map((type) => ({ type, data: { keyId: 'k1' } }));
  expect(
    checkKeys(
      [
        { id: 'k1', before: 200, after: 401 },
        { id: 'k1', before: 503, after: 0 },
      ],
      log,
    ),
  ).toEqual([]);
  expect(checkKeys([{ id: 'k1', before: 401, after: 200 }], [])).toHaveLength(4);
});

test('a delayed message is written once, and not early', () => {
  const at = (type, time) => ({ stream: 'activity-a', type, recordedAt: `2027-03-01T${time}:00.000Z` });
  const check = (...times) =>
    checkDelayed(
      ['a'],
      [at('StepStatusUpdated', '10:00'), ...times.map((time) => at('MessageWritten', time))],
    );
  expect(check('10:15')).toEqual([]);
  for (const times of [[], ['10:14'], ['10:15', '10:16']]) expect(check(...times)).toHaveLength(1);
});

test('a calendar ends with every contract, and is then left alone', () => {
  const log = [{ type: 'ContractCreated', data: { id: 'a', agent: { email: 'ann' }, address: 'Mark1x' } }];
  const check = (text, status) =>
    checkCalendar({ email: 'ann', calendar: { text, statuses: [status] } }, 'Mark1x', log);
  expect(check('Mark1x', 304)).toEqual([]);
  expect(check('Mark2x', 200)).toHaveLength(3);
});

test('an invitation and a message each arrive once, and are recorded once', () => {
  const log = [
    { stream: 'a', type: 'AppointmentBooked', data: { appointmentId: 'visit', title: 'Mark2x' } },
    {
      stream: 'a',
      type: 'MessageWritten',
      data: { messageId: 'note', title: 'A question, Mark3x', to: [{ email: 'ann' }] },
    },
  ];
  const copies = ['Invitation: Mark2x, 1 Mark1x St', 'A question, Mark3x'].map((subject) => ({
    messageId: subject,
    to: 'ann',
    subject,
    text: '',
  }));
  expect(checkDelivery(log, [], copies)).toEqual([]);
  expect(checkDelivery(log, [], [])).toHaveLength(2);
  expect(checkDelivery([], [], copies)).toHaveLength(2);
  const sent = [
    { type: 'AppointmentNoticeSent', data: { appointmentId: 'visit' } },
    { type: 'MessageSent', data: { messageId: 'note' } },
  ];
  expect(checkRecorded([...log, ...sent])).toEqual([]);
  for (const records of [[], [...sent, ...sent]]) expect(checkRecorded([...log, ...records])).toHaveLength(2);
});

test('a file that is cut short is a breach, and so is having no backup', async () => {
  const folder = temporaryFolder();
  const files = [Buffer.from('{"format":')];
  expect(await checkExports(files, folder, {})).toHaveLength(1);
  expect(await checkSeals(files, folder, {}, [])).toHaveLength(1);

  const site = { env: { DATA_DIR: folder }, began: Date.now() };
  expect([details(await checkBackups(site, [])), await hasRecentBackup(site)]).toEqual([
    ['None was made'],
    false,
  ]);
  mkdirSync(join(folder, 'backups'));
  writeFileSync(join(folder, 'backups/closing-countdown-2020-01-01.tar.gz'), 'cut');
  expect(await checkBackups(site, [])).toHaveLength(2);
  expect(await hasRecentBackup(site)).toBe(false);
});
