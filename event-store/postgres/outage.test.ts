import { expect, test } from 'vitest';
import { isOutage } from './outage.ts';

test.each([
  ['a full disk', { code: '53100', file: 'md.c' }, true],
  ['a table that may not grow', { code: 'XX000', file: 'md.c' }, true],
  ['a WAL that cannot be written', { code: 'XX000', file: 'xlog.c' }, true],
  ['any other internal error', { code: 'XX000', file: 'lsyscache.c' }, false],
  ['a broken constraint', { code: '23505', file: 'nbtinsert.c' }, false],
])('whether %s is an outage', (_name, fields, expected) => {
  expect(isOutage(Object.assign(new Error('In any language'), fields))).toBe(expected);
});
