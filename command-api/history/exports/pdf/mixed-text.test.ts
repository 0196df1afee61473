import { expect, test } from 'vitest';
import { linesOf } from './mixed-text.ts';

const set = (text, width) =>
  linesOf(text, 'text', width, (piece) => piece.length).map((line) =>
    line.map((piece) => piece.text).join(''),
  );

test('Hebrew and Arabic words run from right to left within an English line', () => {
  expect(set('Added דוד כהן as buyer', 80)).toEqual(['Added כהן דוד as buyer']);
});

test('lines break at spaces, and between letters where there are none', () => {
  expect(set('Buyer 王秀英\n王王王王王王王', 6)).toEqual(['Buyer ', '王秀英', '王王王王王王', '王']);
});
