import addressparser from 'nodemailer/lib/addressparser';
import MailComposer from 'nodemailer/lib/mail-composer';
import type { Instant } from '#domain/calendar/dates.ts';
import { letterHtml } from './html-layout.ts';
import { type Letter, senderName } from './letter.ts';
import { letterText } from './text-layout.ts';
import type { Message } from './transport.ts';

interface MessageHeaders {
  /** The same on every attempt, so that mail clients can hide a duplicate. */
  id: string;
  /** `Name <address>`, or a bare address. */
  from: string;
  to: string;
  date: Instant;
}

/** A mail program would decode `=?…?=` into words that no check has seen. The word joiner shows as nothing. */
const asTyped = (text: string): string => text.replaceAll('=?', '=\u2060?');

export async function buildMessage(letter: Letter, { id, from, to, date }: MessageHeaders): Promise<Message> {
  const sender = addressparser(from, { flatten: true })[0]?.address ?? '';
  const { invitation, author } = letter;
  const icalEvent = invitation && {
    method: invitation.method,
    // Loaded here, since its library would otherwise slow every start.
    content: (await import('./invitation.ts')).toITip(invitation, { sender, to, date }),
  };
  const raw = await new MailComposer({
    from: author ? { name: asTyped(senderName(author.name)), address: sender } : from,
    // Given as objects, addresses are not parsed, so one can never turn into two.
    to: { name: '', address: to },
    replyTo: letter.replyTo && { name: '', address: letter.replyTo },
    subject: asTyped(letter.subject),
    date: new Date(date),
    messageId: `<${id}@${sender.split('@').at(-1)}>`,
    text: letterText(letter),
    html: letterHtml(letter),
    icalEvent,
    attachments: letter.attachments?.map((file) => ({
      ...file,
      filename: asTyped(file.filename),
      contentTransferEncoding: 'base64',
    })),
    newline: 'win',
    headers: {
      // Someone who is out of the office should tell a person so, but not a program.
      ...((author?.isAutomatic ?? true) && { 'Auto-Submitted': 'auto-generated' }),
      ...(letter.unsubscribeUrl && {
        // Kept on one line, because some providers ignore this header when it is folded.
        'List-Unsubscribe': { prepared: true, value: `<${letter.unsubscribeUrl}>` },
        'List-Unsubscribe-Post': 'List-Unsubscribe=One-Click',
      }),
    },
  })
    .compile()
    .build();
  return { id, from: sender, to, raw };
}
