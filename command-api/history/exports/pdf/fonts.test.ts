import { expect, test } from 'vitest';
import { printable } from './fonts.ts';

test('a Latin letter that the font lacks is printed as the letters that it stands for', () => {
  expect(printable('Ǆemal, Me\ua78cphaa, ŉ').normalize('NFC')).toBe("DŽemal, Me'phaa, ʼn");
});
