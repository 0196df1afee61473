import { expect, test } from 'vitest';
import { BadConnectionString, parseConnectionString } from './connection-string.ts';

test('a bare host means port 2113, TLS and the usual prefix', () => {
  expect(parseConnectionString('esdb://log.example.com')).toEqual({
    nodes: [{ address: 'log.example.com', port: 2113 }],
    credentials: undefined,
    tls: true,
    rootCertificate: undefined,
    streamPrefix: 'countdown',
  });
});

test('a cluster, credentials and options are read', () => {
  const url = 'esdb://admin:p%40ss:w%2Fd@a.example.com:1,10.0.0.2,[::1]:3/?TLS=false&streamPrefix=office_2';
  expect(parseConnectionString(url)).toMatchObject({
    nodes: [
      { address: 'a.example.com', port: 1 },
      { address: '10.0.0.2', port: 2113 },
      { address: '[::1]', port: 3 },
    ],
    credentials: { username: 'admin', password: 'p@ss:w/d' },
    tls: false,
    streamPrefix: 'office_2',
  });
});

test("a hosted cluster's URL is taken as it is handed out", () => {
  const url =
    'esdb+discover://admin:pw@cluster.example.com:2113?keepAliveTimeout=10000&keepAliveInterval=10000';
  expect(parseConnectionString(url).nodes).toEqual([{ address: 'cluster.example.com', port: 2113 }]);
});

test.each([
  ['http://admin:secret@example.com', 'must look like esdb://'],
  ['esdb://admin:secret@', 'must look like'],
  ['esdb://admin:secret', 'must look like'],
  ['esdb://admin:secret@x@example.com', 'percent-encoded'],
  ['esdb://admin:1?secret@example.com', 'percent-encoded'],
  ['esdb://admin:secret%@example.com', 'percent-encoded'],
  ['esdb://admin:secret@example.com:70000', 'must look like'],
  ['esdb://admin:secret@a.example.com,,b.example.com', 'must look like'],
  ['esdb://admin:secret@example.com/database', 'must look like'],
  ['esdb://admin:secret@example.com?tls=no', 'tls=true or tls=false'],
  ['esdb://example.com?secret=1', 'only these options: tls, tlsCAFile, streamPrefix'],
  ['esdb://admin:secret@example.com?nodePreference=follower', 'only these options'],
  ['esdb://admin:secret@example.com?streamPrefix=a.b', 'letters, digits and underscores'],
  ['esdb://admin:secret@example.com?tlsCAFile=no-such-file.crt', 'cannot be read'],
  ['esdb://admin:secret@example.com?tlsCAFile=package.json', 'holds no certificate'],
])('%s is refused without its password', (url, complaint) => {
  expect(() => parseConnectionString(url)).toThrow(BadConnectionString);
  expect(() => parseConnectionString(url)).toThrow(complaint);
  expect(() => parseConnectionString(url)).toThrow(/^(?!.*secret)/);
});

test.each(['kurrentdb', 'kurrentdb+discover', 'kurrent', 'kdb'])('%s:// is read as esdb://', (scheme) => {
  const rest = '://admin:pw@log.example.com:2113?tls=false';
  expect(parseConnectionString(scheme + rest)).toEqual(parseConnectionString(`esdb${rest}`));
});
