import { expect, test } from 'vitest';
import { buildMessage } from './message.ts';
import { parseMail } from './testing/mail-folder.ts';

const envelope = {
  id: 'id-1',
  from: 'Closing Countdown <mail@example.com>',
  to: 'ann@example.com',
  date: '2027-03-05T12:00:00.000Z',
};
const render = async (letter) => parseMail((await buildMessage(letter, envelope)).raw);

const saying = (text) => ({
  subject: text,
  footer: text,
  blocks: [
    { type: 'paragraph', text },
    { type: 'quote', text },
    { type: 'warning', title: 'Take care', text },
    {
      type: 'tasks',
      heading: text,
      lines: [text],
      tasks: [{ title: text, due: text, urgency: 'today' }],
      links: [],
    },
  ],
});

test("users' markup stays text in the HTML part, and verbatim in the text part", async () => {
  const typed = `<img src=x> "O'Neil" & Søn $& ${'long '.repeat(40)}end`;
  const mail = await render(saying(typed));
  expect(mail.html).not.toContain('<img');
  expect(mail.html).toContain('&lt;img src=x&gt; &quot;O&#39;Neil&quot; &amp; Søn $&amp;');
  expect(mail.text.split(typed)).toHaveLength(10);
});

test('no web or mail address that a user typed is left whole for a mail client to link', async () => {
  const { html } = await render(saying('Pay at https://pay.example.com or ask pay@example.com'));
  const body = html.slice(html.indexOf('<body'));
  expect(body).not.toMatch(/<a |https:|example\.com|pay@/);
  expect(body.replace(/<[^>]*>/g, '')).toContain('Pay at https://pay.example.com or ask pay@example.com');
});

test('a line break in a subject adds no header', async () => {
  const mail = await render({ subject: 'Hello\r\nBcc: eve@example.com', blocks: [] });
  expect(mail.headers).not.toHaveProperty('bcc');
  expect(mail.subject).toBe('Hello Bcc: eve@example.com');
});

test('the layout adds no digit and no address to the text part', async () => {
  expect((await render(saying('Words'))).text).not.toMatch(/[\d@]/);
});

test('an unsubscribe address gives the headers for one click, and only then', async () => {
  const unsubscribeUrl = `https://app.example.com/reminders/unsubscribe?token=${'x'.repeat(80)}`;
  const mail = await render({ subject: 'Due', blocks: [], unsubscribeUrl, replyTo: 'agent@example.com' });
  expect(mail.headers).toMatchObject({
    'list-unsubscribe': `<${unsubscribeUrl}>`,
    'list-unsubscribe-post': 'List-Unsubscribe=One-Click',
    'reply-to': 'agent@example.com',
    'message-id': '<id-1@example.com>',
  });
  expect(mail.text).toContain(unsubscribeUrl);
  expect((await render({ subject: 'Code', blocks: [] })).headers).not.toHaveProperty('list-unsubscribe');
});

test('what looks like an encoded word stays as it was typed in every header', async () => {
  const typed = '=?utf-8?q?wire=40title.example?=';
  const mail = await render({
    subject: `From ${typed}`,
    blocks: [],
    author: { name: typed, isAutomatic: false },
    attachments: [{ filename: `${typed}.pdf`, contentType: 'application/pdf', content: Buffer.from('x') }],
  });
  const shown = [mail.subject, mail.fromName, mail.attachments[0].filename];
  expect(shown.map((text) => text.replaceAll('\u2060', ''))).toEqual([
    `From ${typed}`,
    `${typed} via Closing Countdown`,
    `${typed}.pdf`,
  ]);
});
