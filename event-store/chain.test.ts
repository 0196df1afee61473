import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { faultOf, hashOf, seal } from './chain.ts';
import { newStream, sealed } from './testing/events.ts';

const sha256 = (text) => createHash('sha256').update(text).digest('hex');

test('the hash is SHA-256 over canonical JSON, as the docs describe it', () => {
  const event = {
    stream: 'contract-1',
    version: 1,
    id: 'e',
    type: 'T',
    schemaVersion: 1,
    commandId: 'c',
    actor: { kind: 'user', email: 'a@example.com' },
    actingFor: null,
    recordedAt: '2027-03-01T00:00:00.000Z',
    data: { b: 1.5, a: 'é' },
    salt: 's',
    previousHash: null,
  };
  const dataHash = sha256('{"data":{"a":"é","b":1.5},"salt":"s"}');
  expect(hashOf(event)).toBe(
    sha256(
      `{"actingFor":null,"actor":{"email":"a@example.com","kind":"user"},"commandId":"c","dataHash":"${dataHash}","id":"e",` +
        '"previousHash":null,"recordedAt":"2027-03-01T00:00:00.000Z","schemaVersion":1,"stream":"contract-1","type":"T","version":1}',
    ),
  );
});

test('a change to any part of an event is found', () => {
  const [first, second] = sealed(newStream(), [{ price: 1 }, { price: 2 }]);
  expect(faultOf(second, first)).toBeUndefined();
  for (const part of Object.keys(second))
    expect(faultOf({ ...second, [part]: 'other' }, first), part).toBeDefined();
});

test('a removed event is found, and so is one rewritten with a fresh hash', () => {
  const [first, second, third] = sealed(newStream(), [{}, {}, {}]);
  expect(faultOf(third, first)).toBe('version 2 is missing or out of order');
  const forged = { ...second, data: { price: 9 } };
  expect(faultOf(third, { ...forged, hash: hashOf(forged) })).toBe(
    'version 3 does not follow from the event before it',
  );
});

test('time never runs backwards in a stream', () => {
  const [first] = sealed(newStream(), [{}]);
  const [second] = seal(
    [{ type: 'T', data: {} }],
    { ...first, recordedAt: '2020-01-01T00:00:00.000Z' },
    first,
  );
  expect(second.recordedAt).toBe(first.recordedAt);
});
