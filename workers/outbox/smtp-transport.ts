import { createTransport, type NodemailerError } from 'nodemailer';
import { MessageRefused, type Transport } from './transport.ts';

const AUTHENTICATION_REQUIRED = 530;

/** Postfix and Exim put off refusing a relay or a sender until a recipient is named, and hosted services until the end. */
const ABOUT_US =
  /relay(ing)? (access )?(denied|not permitted)|unable to relay|\bsender\b|from address|client host|not verified|unverified|(daily|sending|hourly|rate) (\w+ ){0,2}(limit|quota)|^\d+[ -][45]\.(1\.[78]|2\.252|4\.5)\b/i;

/** The status codes of RFC 3463 for an address that is wrong, disabled or full. */
const ABOUT_RECIPIENT = /^\d+[ -]5\.(1\.(1|2|3|6|10)|2\.[12])\b/;
/** Its class for security and policy, and words for a limit or a block. They say nothing against the address. */
const MAY_PASS = /^\d+[ -]5\.7\.|exceed|limit|quota|too many|try again|block|suspend/i;

/**
 * Only a refusal of the recipient is final. One of our login, sender or quota holds up all mail until it is mended,
 * and one of the message itself may not be repeated.
 */
function asRefusal({ command, responseCode, response, permanent }: NodemailerError): MessageRefused | null {
  const aboutMessage = command === 'RCPT TO' || command === 'DATA';
  if (!aboutMessage || !response || responseCode === AUTHENTICATION_REQUIRED) return null;
  // A reply repeats the recipient's address, which may hold any word.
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
