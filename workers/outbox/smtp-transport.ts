import { createTransport, type NodemailerError } from 'nodemailer';
import { MessageRefused, type Transport } from './transport.ts';

const AUTHENTICATION_REQUIRED = 530;

/** Replies about our server, sender or quota. They can arrive as late as RCPT TO (Postfix, Exim) or DATA. */
const ABOUT_US =
  /relay(ing)? (access )?(denied|not permitted)|unable to relay|\bsender\b|from address|client host|not verified|unverified|(daily|sending|hourly|rate) (\w+ ){0,2}(limit|quota)|^\d+[ -][45]\.(1\.[78]|2\.252|4\.5)\b/i;

/** The status codes of RFC 3463 for an address that is wrong, disabled or full. */
const ABOUT_RECIPIENT = /^\d+[ -]5\.(1\.(1|2|3|6|10)|2\.[12])\b/;
/** The "security or policy" status class, and words for a limit or a block. The address may be valid. */
const MAY_PASS = /^\d+[ -]5\.7\.|exceed|limit|quota|too many|try again|block|suspend/i;

/**
 * Only a rejected recipient is permanent. A rejection of our login, sender or quota delays all mail until it
 * is fixed, and a rejection of the message's content may not recur, so both are retried.
 */
function asRefusal({ command, responseCode, response, permanent }: NodemailerError): MessageRefused | null {
  const aboutMessage = command === 'RCPT TO' || command === 'DATA';
  if (!aboutMessage || !response || responseCode === AUTHENTICATION_REQUIRED) return null;
  // Remove quoted addresses, which could contain any of the words matched below.
  const words = response.replace(/\S+@\S+/g, '');
  if (ABOUT_US.test(words)) return null;
  const aboutRecipient = ABOUT_RECIPIENT.test(words) || (command === 'RCPT TO' && !MAY_PASS.test(words));
  return new MessageRefused(response, aboutRecipient && permanent === true);
}

const hasLogin = (url: string): boolean => Boolean(URL.parse(url)?.username);

/** `url` is `smtp://user:password@host:port` or `smtps://...`, with nodemailer's options in its query. */
export function smtpTransport(url: string): Transport {
  const pool = createTransport({
    url,
    pool: true,
    // Otherwise the password is sent in clear text if the server, or an attacker, omits STARTTLS.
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
