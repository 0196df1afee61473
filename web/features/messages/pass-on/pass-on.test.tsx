import { expect, onTestFinished, test, vi } from 'vitest';
import { useApp } from '#web/testing/app.ts';
import { all, eventually, expectFilled, field, fill, part, press, see } from '#web/testing/page.ts';
import { waitForMail } from '#workers/outbox/testing/mail-folder.ts';
import { composerOn, NOW, newDeal } from '../testing/deal.ts';

const app = useApp({ now: NOW });
const clipboard = vi.spyOn(navigator.clipboard, 'writeText');

async function writing(Message) {
  const deal = await newDeal(app);
  const page = await app.openAs(deal.agent, 'Agent', `${deal.path}/people`);
  await press(page, /^Write to Bea/);
  await fill(composerOn(page), { Subject: 'Keys & more?', Message });
  return { ...deal, page, forBea: part(page, 'group', 'Send it yourself to Bea') };
}

/** The `mailto:` addresses that the page opens from now on. */
function watchMailProgram() {
  const opened = [];
  function catchLink(event) {
    if (!event.target.href?.startsWith('mailto:')) return;
    event.preventDefault();
    opened.push(new URL(event.target.href));
  }
  document.addEventListener('click', catchLink);
  onTestFinished(() => document.removeEventListener('click', catchLink));
  return opened;
}

test("with no mail server, a reader's copy is copied or opened, and recorded once", async () => {
  const { page, forBea, buyer, messages } = await writing('{{greeting}}\n\n{{link}}');
  const opened = watchMailProgram();
  await see(composerOn(page), /^This server does not send e-mail yet/);
  expect(all(page, 'button', 'Send')).toEqual([]);

  await press(forBea, 'Copy');
  await expectFilled(forBea, { 'Subject to copy': 'Keys & more?' });
  const [text] = clipboard.mock.lastCall;
  expect(text).toMatch(/^Hello Bea,\n\nhttp\S+\n\nDana Reyes.*Beware of wire fraud/s);
  await press(forBea, 'Open in my mail program');
  await eventually(() => expect(opened).toHaveLength(1));
  expect([opened[0].pathname, ...opened[0].searchParams]).toEqual([
    buyer,
    ['subject', 'Keys & more?'],
    ['body', text.replaceAll('\n', '\r\n')],
  ]);
  expect(await messages()).toMatchObject([{ readers: [{ status: 'copied' }] }]);
});

test('a text too long for a mail program is never cut, and is shown if the clipboard refuses it', async () => {
  const long = 'A long word. '.repeat(200).trim();
  const { forBea } = await writing(long);
  const opened = watchMailProgram();
  clipboard.mockRejectedValueOnce(new DOMException('No', 'NotAllowedError'));
  await press(forBea, 'Open in my mail program');
  expect((await field(forBea, 'Text to copy')).value).toContain(long);
  await eventually(() =>
    expect(opened.map(({ searchParams }) => [...searchParams.keys()])).toEqual([['subject']]),
  );

  await press(forBea, 'Copy');
  await see(forBea, /^The text is copied/);
  expect(clipboard.mock.lastCall[0]).toContain(long);
});

test('a message put in the local mailbox is not called sent', async () => {
  const { page, buyer } = await writing('For the record');
  await press(page, 'Put in the local mailbox');
  await see(page, "Your message to Bea is in this server's local mailbox. It was not e-mailed.");
  expect((await waitForMail(app.product.mailFolder, buyer)).text).toContain('For the record');
});
