import { createTransport, type NodemailerError } from 'nodemailer';
import { MessageRefused, type Transport } from './transport.ts';

const AUTHENTICATION_REQUIRED = 530;

/** Postfix and Exim put off refusing a relay or a sender until a recipient is named, and Amazon SES until the end. */
const ABOUT_US =
  /relay(ing)? (access )?(denied|not permitted)|unable to relay|sender (address rejected|verify failed)|client host rejected|address is not verified/i;

/** A refused login or sender is a mistake in our settings, which must not be held against a recipient. */
function asRefusal({ command, responseCode, response, permanent }: NodemailerError): MessageRefused | null {
  const aboutMessage = command === 'RCPT TO' || command === 'DATA';
  if (!aboutMessage || !response || responseCode === AUTHENTICATION_REQUIRED) return null;
  return ABOUT_US.test(response) ? null : new MessageRefused(response, permanent === true);
}

const hasLogin = (url: string): boolean => Boolean(URL.parse(url)?.username);

/** `url` is `smtp://user:password@host:port` or `smtps://...`, with nodemailer's options in its query. */
export function smtpTransport(url: string): Transport {
  const pool = createTransport({
    url,
    pool: true,
    // Otherwise the password goes in the clear to a server, or a meddler, that offers no STARTTLS.
    requireTLS: hasLogin(url),
    // The outbox decides when to try again.
    maxRequeues: 0,
    connectionTimeout: 10_000,
    greetingTimeout: 10_000,
    dnsTimeout: 10_000,
    idleTimeout: 10_000,
  });
  return {
    name: 'smtp',
    async send({ from, to, raw }, signal): Promise<void> {
      const envelope = { from, to: [{ name: '', address: to }] };
      await pool.sendMail({ envelope, raw, signal }).catch((error: NodemailerError) => {
        throw asRefusal(error) ?? error;
      });
    },
    close: () => pool.close({ force: true }),
  };
}
