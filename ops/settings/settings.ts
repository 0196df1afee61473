import { join } from 'node:path';
import { z } from 'zod';
import { SetupError } from '../setup-error.ts';
import { cognito } from './cognito.ts';
import { contact } from './contact.ts';
import { defaultDataDir } from './data-folder.ts';
import { documents } from './documents.ts';
import type { Environment } from './environment.ts';
import { mapbox } from './mapbox.ts';
import { stripe } from './stripe.ts';
import {
  eventStoreUrl,
  folder,
  hostList,
  hostName,
  mailbox,
  oneOf,
  onOrOff,
  serviceUrl,
  trustedProxies,
  webOrigin,
  wholeNumber,
} from './values.ts';

// Each group maps some variables to settings. To add one, write it here, list it in `settingsSchema` and
// describe it in the manual. A rule across variables is a `refine` with the variable as its path.

const server = z
  .object({
    HOST: hostName.default('127.0.0.1'),
    PORT: wholeNumber(0, 65_535).default(3000),
    PUBLIC_URL: webOrigin.optional(),
    RATE_LIMIT_PER_MINUTE: wholeNumber(1, 1_000_000_000_000).default(600),
    TRUST_PROXY: trustedProxies.default(false),
    LOG_LEVEL: oneOf(['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent']).default('info'),
  })
  .transform((env) => ({
    host: env.HOST,
    port: env.PORT,
    publicUrl: env.PUBLIC_URL,
    rateLimitPerMinute: env.RATE_LIMIT_PER_MINUTE,
    trustProxy: env.TRUST_PROXY,
    logLevel: env.LOG_LEVEL,
  }));

const storage = z
  .object({
    DATA_DIR: folder,
    DATABASE_URL: serviceUrl(
      ['postgres', 'postgresql'],
      'postgres://user:password@host:5432/name',
    ).optional(),
    EVENTSTORE_URL: eventStoreUrl.optional(),
  })
  .transform((env) => ({
    dataDir: env.DATA_DIR,
    databaseUrl: env.DATABASE_URL,
    eventStore: env.EVENTSTORE_URL,
  }));

const mail = z
  .object({
    SMTP_URL: serviceUrl(['smtp', 'smtps'], 'smtps://user:password@host:465').optional(),
    SMTP_TIMEOUT_SECONDS: wholeNumber(1, 600).default(20),
    MAIL_FROM: mailbox.optional(),
    REMINDERS: onOrOff.default(true),
  })
  .transform((env) => ({
    smtpUrl: env.SMTP_URL,
    smtpTimeoutMs: env.SMTP_TIMEOUT_SECONDS * 1000,
    mailFrom: env.MAIL_FROM,
    reminders: env.REMINDERS,
  }));

const backups = z
  .object({
    DATA_DIR: folder,
    BACKUPS: onOrOff.default(true),
    BACKUP_DIR: folder.optional(),
    BACKUP_KEEP: wholeNumber(1, 10_000).default(14),
  })
  .transform((env) => ({
    backups: env.BACKUPS
      ? { folder: env.BACKUP_DIR ?? join(env.DATA_DIR, 'backups'), keep: env.BACKUP_KEEP }
      : undefined,
  }));

const seals = z
  .object({
    DAILY_SEALS: onOrOff.default(true),
    TIMESTAMP_URL: z
      .string()
      .refine((text) => {
        const url = URL.parse(text);
        return url !== null && /^https?:$/.test(url.protocol) && !url.username && !url.password;
      }, 'must be an http or https address with no user or password, such as https://tsa.example.com/stamp')
      .optional(),
  })
  .transform((env) => ({ dailySeals: env.DAILY_SEALS, timestampUrl: env.TIMESTAMP_URL }));

const webhooks = z
  .object({ WEBHOOK_PRIVATE_HOSTS: hostList.default([]) })
  .transform((env) => ({ webhookPrivateHosts: env.WEBHOOK_PRIVATE_HOSTS }));

const metrics = z
  .object({ METRICS_HOST: hostName.default('127.0.0.1'), METRICS_PORT: wholeNumber(0, 65_535).optional() })
  .transform((env) => ({
    metrics: env.METRICS_PORT === undefined ? undefined : { host: env.METRICS_HOST, port: env.METRICS_PORT },
  }));

export const settingsSchema = server
  .and(storage)
  .and(documents)
  .and(backups)
  .and(seals)
  .and(webhooks)
  .and(metrics)
  .and(mail)
  .and(cognito)
  .and(stripe)
  .and(contact)
  .and(mapbox);

export type Settings = z.output<typeof settingsSchema>;

/** Checks every setting, and names every mistake at once. A blank variable counts as unset. */
export function readSettings(env: Environment): Settings {
  const given: Record<string, string> = {};
  for (const [name, value] of Object.entries(env)) {
    if (value?.trim()) given[name] = value.trim();
  }
  given.DATA_DIR ??= defaultDataDir(given);

  const result = settingsSchema.safeParse(given);
  if (result.success) return result.data;
  const mistakes = result.error.issues.map(({ path, message }) => `${path.join('.')} ${message}.`);
  throw new SetupError(mistakes.join('\n'));
}
