// Schemas for settings' values. Each message is printed after the setting's name, and never quotes the value,
// which may hold a password.
import { isIP } from 'node:net';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { z } from 'zod';
import {
  BadConnectionString,
  type ConnectionOptions,
  parseConnectionString,
} from '#event-store/eventstoredb/connection-string.ts';

type Value<T> = z.ZodType<T, string>;

export function wholeNumber(min: number, max: number): Value<number> {
  return z
    .string()
    .refine(
      (text) => /^\d+$/.test(text) && Number(text) >= min && Number(text) <= max,
      `must be a whole number from ${min} to ${max}`,
    )
    .transform(Number);
}

export function oneOf<const Choice extends string>(choices: readonly Choice[]): Value<Choice> {
  return z
    .string()
    .toLowerCase()
    .pipe(z.enum(choices, `must be one of ${choices.join(', ')}`));
}

export const onOrOff = z.stringbool({
  truthy: ['on', 'true', 'yes', '1'],
  falsy: ['off', 'false', 'no', '0'],
  error: 'must be on or off',
});

export const hostName = z
  .string()
  .refine(
    (text) => isIP(text) !== 0 || /^[\w.-]+$/.test(text),
    'must be a host name or an IP address, without a port, such as 127.0.0.1 or 0.0.0.0',
  );

/** Each is spelled as a URL spells its host. */
export const hostList: Value<string[]> = z
  .string()
  .transform((text) =>
    text
      .toLowerCase()
      .split(/[\s,]+/)
      .filter(Boolean),
  )
  .transform((hosts) => hosts.map((host) => (isIP(host) === 6 ? `[${host}]` : host)))
  .refine(
    (hosts) => hosts.every((host) => /^([\w.-]+|\[[\da-f:]+\])(:\d+)?$/.test(host)),
    'must be hosts with commas between them, each with or without a port, such as crm.internal,127.0.0.1:8080',
  );

/** No shell expands the `~` in a .env file. */
export const folder = z.string().transform((text) => resolve(text.replace(/^~(?=$|[/\\])/, homedir)));

export const webOrigin = z
  .string()
  .refine((text) => {
    const url = URL.parse(text);
    return url !== null && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`;
  }, 'must be an http or https address with no path, such as https://closings.example.com')
  .transform((text) => new URL(text).origin);

export function serviceUrl(schemes: readonly string[], example: string): Value<string> {
  return z.string().refine((text) => {
    // Postgres takes a user with no host, for a Unix socket. The URL standard does not.
    const url = URL.parse(text.replace(/^(postgres[^@]*)@\//, '$1@localhost/'));
    if (!url || url.hash) return false;
    const namesServer = url.host !== '' || url.searchParams.has('host');
    return namesServer && schemes.includes(url.protocol.slice(0, -1));
  }, `must look like ${example}, with any # / ? or @ in the password percent-encoded`);
}

export const eventStoreUrl: Value<ConnectionOptions> = z.string().transform((text, context) => {
  try {
    return parseConnectionString(text);
  } catch (error) {
    if (!(error instanceof BadConnectionString)) throw error;
    context.addIssue(error.message);
    return z.NEVER;
  }
});

export const mailbox = z
  .string()
  .regex(
    /^(?:[^<>\r\n]*<[^\s<>@]+@[^\s<>@]+>|[^\s<>@]+@[^\s<>@]+)$/,
    'must be an e-mail address, such as closings@example.com or Our Office <closings@example.com>',
  );

const proxy = z.union([
  z.ipv4(),
  z.ipv6(),
  z.cidrv4(),
  z.cidrv6(),
  z.enum(['loopback', 'linklocal', 'uniquelocal']),
]);

export const trustedProxies: Value<boolean | string[]> = z
  .string()
  .toLowerCase()
  .transform((text) => (/^(true|false)$/.test(text) ? text === 'true' : text.split(/\s*,\s*/)))
  .refine(
    // Fastify throws on a range of /0.
    (value) =>
      !Array.isArray(value) || value.every((one) => proxy.safeParse(one).success && !one.endsWith('/0')),
    "must be true, false, or the proxies' addresses and ranges, such as loopback,10.0.0.0/8",
  );
