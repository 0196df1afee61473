import { join } from 'node:path';
import { mailboxRoutes } from '#command-api/messages/mailbox/routes.ts';
import { loadMailboxSecret, mailboxLink } from '#command-api/messages/mailbox/secret.ts';
import { mailStatusRoute } from '#command-api/messages/routes.ts';
import { isEmail } from '#domain/input/read/email.ts';
import { fileTransport } from '#workers/outbox/file-transport.ts';
import { createMailer, type Mailer } from '#workers/outbox/mailer.ts';
import { smtpTransport } from '#workers/outbox/smtp-transport.ts';
import type { Feature, Parts } from './feature.ts';

export interface MailFeature extends Feature {
  mailer: Mailer;
  /** Only while mail goes to files. */
  mailboxUrl: string | undefined;
  close(): void;
}

function defaultSender(publicUrl: string): string {
  const address = `no-reply@${new URL(publicUrl).hostname}`;
  return `Closing Countdown <${isEmail(address) ? address : 'no-reply@localhost'}>`;
}

/** The mailer, sending the kinds of mail that the other features write. */
export async function wireMail(parts: Parts, features: readonly Feature[]): Promise<MailFeature> {
  const { settings, publicUrl } = parts;
  const folder = join(settings.dataDir, 'mail');
  const transport = settings.smtpUrl ? smtpTransport(settings.smtpUrl) : fileTransport(folder);
  const secret = settings.smtpUrl ? undefined : await loadMailboxSecret(settings.dataDir);
  const mailer = createMailer({
    ...parts,
    transport,
    sendTimeoutMs: settings.smtpTimeoutMs,
    from: settings.mailFrom ?? defaultSender(publicUrl),
    composers: Object.assign({}, ...features.map((feature) => feature.composers)),
    afterDelivery: Object.assign({}, ...features.map((feature) => feature.afterDelivery)),
  });
  return {
    mailer,
    mailboxUrl: secret && mailboxLink(publicUrl, secret),
    jobs: [mailer.job, mailer.cleanUp],
    api: (api) => mailStatusRoute(api, parts.db, transport.name),
    pages(app): void {
      if (secret) app.register(mailboxRoutes, { folder, secret });
    },
    close: () => transport.close(),
  };
}
