import type {} from '@fastify/swagger';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { html } from '#workers/outbox/html.ts';
import { noticePage, sendPage, withPrivateHeaders } from '../../http/plain-page.ts';
import { messageNames, readMessage } from './folder.ts';
import { mailboxPage } from './page.ts';
import { isMailboxSecret } from './secret.ts';

const PAGE_SIZE = 30;

// Each message is sandboxed: a unique origin, and no scripts. Its links open in a new tab.
const MESSAGE_POLICY =
  "style-src 'unsafe-inline'; form-action 'none'; frame-ancestors 'self'; " +
  'sandbox allow-popups allow-popups-to-escape-sandbox';

const word = z.string().optional().catch(undefined);
const mailboxQuery = z.object({ key: word, message: word, before: word, part: word });

const LOCKED = noticePage(
  'This mailbox is locked',
  html`<p>It shows sign-in codes, so it opens only with the secret link that the server prints when it starts.</p>`,
);

export interface Mailbox {
  folder: string;
  secret: string;
}

/** Shows the mail that goes to files. With an SMTP server there is no mailbox. */
export async function mailboxRoutes(
  app: FastifyInstance,
  { mailbox }: { mailbox: Mailbox | undefined },
): Promise<void> {
  if (!mailbox) return;
  const { folder, secret } = mailbox;
  app.addHook('onRequest', async (request: FastifyRequest, reply: FastifyReply) => {
    const { key = '' } = mailboxQuery.parse(request.query);
    if (!isMailboxSecret(key, secret)) return sendPage(reply.code(403), LOCKED);
  });

  app.get('/mailbox', { schema: { hide: true } }, async (request, reply) => {
    const { message = '', before, part } = mailboxQuery.parse(request.query);
    const names = (await messageNames(folder)).filter((name) => before === undefined || name < before);
    const read = await Promise.all(names.slice(0, PAGE_SIZE).map((name) => readMessage(folder, name)));
    const messages = read.filter((stored) => stored !== null);
    const open = (await readMessage(folder, message)) ?? messages[0];
    const hasOlder = names.length > PAGE_SIZE;
    return sendPage(
      reply,
      mailboxPage({ secret, messages, before, hasOlder, open, asText: part === 'text' }),
    );
  });

  app.get('/mailbox/html', { schema: { hide: true } }, async (request, reply) => {
    const stored = await readMessage(folder, mailboxQuery.parse(request.query).message ?? '');
    if (!stored) return sendPage(reply.code(404), noticePage('There is no such message', html``));
    return withPrivateHeaders(reply, MESSAGE_POLICY)
      .header('x-frame-options', 'SAMEORIGIN')
      .send(stored.html.replace('<head>', '<head><base target="_blank">'));
  });
}
