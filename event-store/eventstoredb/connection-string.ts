import { readFileSync } from 'node:fs';
import type { Credentials, EndPoint } from '@eventstore/db-client';

/** A parsed EventStoreDB connection string. */
export interface ConnectionOptions {
  nodes: EndPoint[];
  credentials: Credentials | undefined;
  tls: boolean;
  /** The CA certificate that signed the server's, if the system does not already trust that CA. */
  rootCertificate: Buffer | undefined;
  /** Prefix of all our stream names, so that one server can also hold other logs and applications. */
  streamPrefix: string;
}

/** The message is printed after the setting's name. It never quotes the URL, which may hold a password. */
export class BadConnectionString extends Error {}

const SHAPE =
  /^(?:esdb|kurrentdb|kurrent|kdb)(?:\+discover)?:\/\/(?:([^:@/?#]+):([^@/?#]+)@)?([^@/?#]+)\/?(?:\?([^@#]*))?$/;
const NODE = /^([\w.-]+|\[[\da-f:.]+\])(?::(\d{1,5}))?$/i;
const DEFAULT_PORT = 2113;

const OPTIONS = ['tls', 'tlsCAFile', 'streamPrefix'];
// Hosted clusters include these in their URLs. Our own heartbeat detects a dead connection sooner.
const IGNORED_OPTIONS = ['keepAliveInterval', 'keepAliveTimeout'];
const KNOWN_OPTIONS = new Set([...OPTIONS, ...IGNORED_OPTIONS].map((name) => name.toLowerCase()));

const malformed = (): BadConnectionString =>
  new BadConnectionString(
    'must look like esdb://user:password@host:2113, with any # / ? % or @ in the password percent-encoded',
  );

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw malformed();
  }
}

function nodeOf(text: string): EndPoint {
  const [, address, port = DEFAULT_PORT] = NODE.exec(text) ?? [];
  if (!address || Number(port) < 1 || Number(port) > 65_535) throw malformed();
  return { address, port: Number(port) };
}

function readCertificate(path: string): Buffer {
  let certificate: Buffer;
  try {
    certificate = readFileSync(path);
  } catch {
    throw new BadConnectionString('has a tlsCAFile that cannot be read');
  }
  if (certificate.includes('-----BEGIN CERTIFICATE-----')) return certificate;
  throw new BadConnectionString('has a tlsCAFile that holds no certificate in PEM form');
}

/**
 * Reads a connection string as EventStoreDB's clients write them. The client's own parser is not used,
 * because it prints the whole string, password included, when it meets an option that it does not know.
 */
export function parseConnectionString(url: string): ConnectionOptions {
  const [, username, password, nodes, query] = SHAPE.exec(url) ?? [];
  if (!nodes) throw malformed();
  const options = new Map(
    [...new URLSearchParams(query)].map(([name, value]) => [name.toLowerCase(), value]),
  );
  if ([...options.keys()].some((name) => !KNOWN_OPTIONS.has(name))) {
    throw new BadConnectionString(`can have only these options: ${OPTIONS.join(', ')}`);
  }

  const tls = options.get('tls') ?? 'true';
  if (tls !== 'true' && tls !== 'false') throw new BadConnectionString('must have tls=true or tls=false');
  const streamPrefix = options.get('streamprefix') ?? 'countdown';
  if (!/^\w{1,64}$/.test(streamPrefix)) {
    throw new BadConnectionString('must have a streamPrefix of 1 to 64 letters, digits and underscores');
  }
  const caFile = options.get('tlscafile');
  return {
    nodes: nodes.split(',').map(nodeOf),
    credentials:
      username && password ? { username: decoded(username), password: decoded(password) } : undefined,
    tls: tls === 'true',
    rootCertificate: caFile === undefined ? undefined : readCertificate(caFile),
    streamPrefix,
  };
}

export const nodeName = ({ address, port }: EndPoint): string => `${address}:${port}`;
