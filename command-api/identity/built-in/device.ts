import { randomBytes } from 'node:crypto';
import { isIP } from 'node:net';
import Bowser from 'bowser';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { KNOWN_DEVICE_LIFETIME_MS } from '#workers/identity/known-devices.ts';
import { hashSecret } from '#workers/identity/tables.ts';
import { networkOf } from '../../http/network.ts';

export interface Device {
  /** Such as "Chrome on Windows". Only names from a fixed list, so a client cannot put its words in a mail. */
  name: string;
  /** Null if a proxy passed on something other than an IP address. */
  network: string | null;
  isBrowser: boolean;
  /** What the device is recognized by, as a hash. */
  mark: string;
}

const MAX_USER_AGENT_LENGTH = 300;
const COOKIE = /(?:^|; *)device=([\w-]{43})(?:;|$)/;

function nameOf(userAgent: string): string {
  const { browser, os } = Bowser.parse(userAgent || 'none');
  const browserName = Object.values(Bowser.BROWSER_MAP).find((name) => name === browser.name);
  const system = Object.values(Bowser.OS_MAP).find((name) => name === os.name);
  return `${browserName ?? 'A program'}${system ? ` on ${system}` : ''}`;
}

/**
 * A browser is recognized by a random cookie, which this sets, because anyone can copy its user agent. A program
 * keeps no cookie, and is recognized by its network and user agent together. Only browsers send `Origin`.
 */
export function recognizeDevice(request: FastifyRequest, reply: FastifyReply, publicUrl: string): Device {
  const { origin, cookie = '', 'user-agent': sent = '' } = request.headers;
  const [userAgent, network] = [sent.slice(0, MAX_USER_AGENT_LENGTH), networkOf(request.ip)];
  const seen = { name: nameOf(userAgent), network: isIP(network.replace(/\/64$/, '')) ? network : null };
  if (!origin) return { ...seen, isBrowser: false, mark: hashSecret(JSON.stringify([network, userAgent])) };

  const token = COOKIE.exec(cookie)?.[1] ?? randomBytes(32).toString('base64url');
  const secure = publicUrl.startsWith('https:') ? '; Secure' : '';
  reply.header(
    'set-cookie',
    `device=${token}; Max-Age=${KNOWN_DEVICE_LIFETIME_MS / 1000}; Path=/identity; HttpOnly; SameSite=Strict${secure}`,
  );
  return { ...seen, isBrowser: true, mark: hashSecret(token) };
}
