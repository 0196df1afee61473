import { buffer } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';
import { parseMail } from './mail-folder.ts';

export const smtpReply = (responseCode, message) => Object.assign(new Error(message), { responseCode });

/**
 * A real SMTP server on loopback. Set `onSender`, `onRecipient` or `onMessage` to make it misbehave:
 * each may throw an `smtpReply`, or give a promise that keeps the client waiting.
 * `options` are smtp-server's, for TLS and a login.
 */
export async function startSmtpServer(options = {}) {
  const answer = (handler, value, done) => (async () => handler?.(value))().then(() => done(), done);
  const server = new SMTPServer({
    authOptional: true,
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    closeTimeout: 50,
    onMailFrom: ({ address }, _session, done) => answer(smtp.onSender, address, done),
    onRcptTo: ({ address }, _session, done) => answer(smtp.onRecipient, address, done),
    async onData(stream, { envelope }, done) {
      // A client that stops in the middle of a message has sent nothing.
      const raw = await buffer(stream).catch(() => undefined);
      if (!raw) return;
      const mail = await parseMail(raw);
      smtp.received.push({ ...mail, recipients: envelope.rcptTo.map(({ address }) => address) });
      answer(smtp.onMessage, mail, done);
    },
    ...options,
  });
  // A client that gives up resets its connection.
  server.on('error', () => {});
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const smtp = {
    url: `smtp://127.0.0.1:${server.server.address().port}`,
    received: [],
    onSender: undefined,
    onRecipient: undefined,
    onMessage: undefined,
    close: () => new Promise((resolve) => server.close(resolve)),
  };
  return smtp;
}
