// Markup, quotes, line breaks and formulas go into every text field, and must come out everywhere as text.
import { parse } from 'csv-parse/sync';
import { unzipSync } from 'fflate';
import ICAL from 'ical.js';
import { extractText } from 'unpdf';
import { beforeAll, expect, test } from 'vitest';
import { see, useBrowser } from '../../testing/browser.ts';
import { useExamples } from './testing/examples.ts';
import { fillWithHostileText, keptTextsOf, MARKUP } from './testing/hostile-text.ts';
import { NOW, useOffice } from './testing/office.ts';
import { withField } from './testing/values.ts';

const office = useOffice();
const { people } = office;
const { routes, example } = useExamples(office);
const browser = useBrowser({ now: NOW, product: () => office.server });

let sent, replies, mails, deal, cancelled, link, plan_id;
beforeAll(async () => {
  ({ sent, replies, mails, deal, cancelled, link, plan_id } = await fillWithHostileText(office, {
    routes,
    example,
  }));
}, 300_000);

/** `[name, bytes]` of every download of one kind, those inside zip files included. */
function filesOf(type, ending) {
  return replies.flatMap(({ route, bytes, ...reply }) => {
    if (reply.type !== 'application/zip') return reply.type === type ? [[route, bytes]] : [];
    return Object.entries(unzipSync(bytes))
      .filter(([name]) => name.endsWith(ending))
      .map(([name, content]) => [`${route}: ${name}`, Buffer.from(content)]);
  });
}

test('every text field keeps what was typed', () => {
  const all = [...replies, ...mails]
    .map(({ text, json }) => (json ? text.replaceAll('\\"', '"') : text))
    .join();
  const lost = sent.filter(
    (_, number) => !new RegExp(`${MARKUP},;(\\\\n|\\s+|\\s*> )X-Bad:1 N${number}N`).test(all),
  );
  expect(sent.length).toBeGreaterThan(60);
  expect(lost).toEqual([]);
});

test('no text field takes a NUL or a lone surrogate', async () => {
  const taken = [];
  for (const route of routes.filter((each) => keptTextsOf(office.routes[each]).length > 0)) {
    const request = await example(route, deal);
    for (const field of keptTextsOf(office.routes[route])) {
      for (const text of field.part === 'body' ? ['some\0 words', 'some\ud83d words'] : ['some\0 words']) {
        const { status, json } = await office.send(route, withField(request, field, text));
        if (status !== 400 && json?.rows?.[0].outcome !== 'refused')
          taken.push(`${route} ${field.label}: ${status}`);
      }
    }
  }
  expect(taken).toEqual([]);
});

test('in every CSV it fills one cell, which a spreadsheet does not run', () => {
  const files = filesOf('text/csv', '.csv');
  for (const [name, bytes] of files) {
    // A row with more cells than the heading is an error of the parser.
    const cells = parse(bytes, { bom: true, relax_column_count_less: true }).flat();
    const formulas = cells.filter((cell) => /^\s*[=+\-@]|^[\t\r]/.test(cell) && !/^-[\d.]+$/.test(cell));
    expect(formulas, name).toEqual([]);
    // A path in a zip has lost the characters that a file system refuses.
    const broken = cells
      .filter((cell) => !cell.startsWith('files/2027-'))
      .filter((cell) => cell.includes('data-x') && !cell.includes(`${MARKUP},;`) && !name.includes('zip'));
    expect(broken, name).toEqual([]);
    if (!name.includes(': ')) expect(cells.join(), name).toContain(MARKUP);
  }
  expect(files.length).toBeGreaterThan(10);
});

test('no name in a zip file leaves its folder or holds a character that a file system refuses', () => {
  const names = replies
    .filter(({ type }) => type === 'application/zip')
    .flatMap(({ bytes }) => Object.keys(unzipSync(bytes)));
  expect(names.filter((name) => name.includes('data-x')).length).toBeGreaterThan(2);
  expect(names.filter((name) => /[<>:"|?*\\\p{Cc}]|^\/|(^|\/)\.\.(\/|$)/u.test(name))).toEqual([]);
});

test('the PDF prints it, and makes no link or action of it', async () => {
  const [, bytes] = filesOf('application/pdf', '.pdf').find(([name]) => name === 'the history as pdf');
  const { text } = await extractText(new Uint8Array(bytes), { mergePages: true });
  expect(text.replace(/\s+/g, ' ')).toContain(`${MARKUP},; X-Bad:1`);
  expect(bytes.toString('latin1')).not.toMatch(/\/(URI|JavaScript|Launch)\b/);
});

test("in both calendars it stays inside its event's fields", async () => {
  const [feed] = (await (await fetch(link)).text()).match(/\/link\/calendar\/[\w-]+\/deadlines\.ics/);
  const ofLink = await office.send(`GET ${feed}`, { root: '' });
  for (const text of [String(filesOf('text/calendar', '.ics')[0][1]), ofLink.text]) {
    const events = new ICAL.Component(ICAL.parse(text)).getAllSubcomponents('vevent');
    expect(text).not.toMatch(/^X-Bad|\r(?!\n)|(?<!\r)\n/im);
    expect(text.match(/^END:VEVENT/gm)).toHaveLength(events.length);
    expect(events.map((event) => event.getFirstPropertyValue('summary')).join()).toContain(`${MARKUP},;`);
  }
});

test('in mail it adds no header, recipient, element or link', async () => {
  const page = await browser.open('/api/health');
  const read = await page.evaluate(
    (bodies) =>
      bodies.map((html) => {
        // Parsed and not shown, so the page's content policy has no say.
        const { body, documentElement } = new DOMParser().parseFromString(
          html.replace(/<style>.*?<\/style>| style="[^"]*"/gs, ''),
          'text/html',
        );
        const links = [...body.querySelectorAll('[href], [src]')].map(
          (each) => each.getAttribute('href') ?? each.src,
        );
        return {
          injected: documentElement.querySelectorAll('[data-x], script').length,
          links,
          text: body.textContent,
        };
      }),
    mails.map(({ html }) => html),
  );
  for (const [index, { to, subject, headers, text, html: source }] of mails.entries()) {
    const html = read[index];
    expect(
      Object.keys(headers).filter((name) => /x-bad|^b?cc$|^end$/.test(name)),
      subject,
    ).toEqual([]);
    expect(to, subject).toMatch(/^[^\s,]+@example\.com$/);
    expect(html.injected, subject).toBe(0);
    expect(
      html.links.filter((href) => !href.startsWith(office.server.url)),
      subject,
    ).toEqual([]);
    expect(source.slice(source.indexOf('<body')), 'a mail program would link it').not.toContain(
      'pay.example.com',
    );
    expect(html.text.includes(MARKUP), subject).toBe(text.includes(MARKUP));
  }
  // The digest, the amendment, the link, a message, the friend's invitation and the message to support.
  const quoted = mails.filter(({ text }) => text.includes(MARKUP)).map(({ to }) => to.split(/[-@]/)[0]);
  expect(quoted).toEqual(expect.arrayContaining(['agent', 'buyer', 'friend', 'support']));
  expect(quoted.filter((to) => to === 'buyer')).toHaveLength(4);
});

/** Waits until the page shows the text, as text or in a field, and finds nothing made of it. */
async function expectShownAsText(page, where) {
  await page
    .waitForFunction(
      (markup) =>
        (document.querySelector('main') ?? document.body).textContent.includes(markup) ||
        [...document.querySelectorAll('input, textarea')].some(({ value }) => value.includes(markup)),
      MARKUP,
    )
    .catch(() => expect.fail(`${where} does not show the text`));
  expect(
    await page.locator('[data-x], a[href*="pay.example.com/wire"]:not([href*="%"])').count(),
    where,
  ).toBe(0);
}

test("the pages that the server draws show it as text: the client's link, reminders and the mailbox", async () => {
  const digest = mails.find(({ to, text }) => to === people.buyer.email && text.includes('/reminders/stop'));
  const choices = digest.text.match(/http\S+\/reminders\/\S+/g).filter((url) => url.includes(deal));
  expect(choices).toHaveLength(2);
  const mailbox = `${office.server.product.mailboxUrl}&part=text`;
  const page = await browser.open(link);
  for (const url of [link, ...choices, mailbox]) {
    await page.goto(url);
    await expectShownAsText(page, new URL(url).pathname);
  }
});

test('the screens show it as text', { timeout: 240_000 }, async () => {
  const ofDeal = [
    ...[
      'contract-details',
      'contract-people',
      'contract-history',
      'print-contract',
      'edit-contract-info',
      'edit-contract-steps',
    ],
    ...['edit-contract-plan', 'contract-plan', 'amend-contract', 'cancel-contract', 'archive-contract'],
  ].map((screen) => `/${screen}/${deal}`);
  const ofAgent = [
    ...[
      '/',
      '/today',
      '/cancelled-contracts',
      '/deleted-contracts',
      ...ofDeal,
      ...['notes', 'documents'].map((tab) => `/contract-details/${deal}/${tab}`),
      `/today?group=who&file=${deal}`,
      `/reinstate-contract/${cancelled}`,
    ],
    ...[
      '/templates',
      '/plans',
      `/plans/${plan_id}`,
      '/reports',
      '/reports/contracts?figure=pending',
      '/account',
    ],
  ];
  const walks = [
    ['agent', 'Agent', ofAgent],
    ['buyer', 'Buyer', ['/', `/contract-details/${deal}`, `/contract-details/${deal}/people`]],
    [
      'broker',
      'Agent',
      ['', '/members', '/documents', '/queue', '/checklist', '/log', '/audit'].map(
        (tab) => `/brokerage${tab}`,
      ),
    ],
  ];
  for (const [who, role, paths] of walks) {
    const page = await browser.openAs(people[who], role, '/about');
    for (const path of paths) {
      // Through the router, as a link would go, and by a page with no user's text: the last one's must not count.
      for (const to of ['/about', path]) {
        await page.evaluate((address) => {
          history.pushState({}, '', address);
          dispatchEvent(new PopStateEvent('popstate'));
        }, to);
        if (to === '/about') await page.getByRole('heading', { name: 'About Closing Countdown' }).waitFor();
      }
      await expectShownAsText(page, path);
    }
  }
});

test("so do search results, and the preview of a stranger's file", async () => {
  const page = await browser.openAs(people.agent, 'Agent', '/import');
  const cell = `"${MARKUP.replaceAll('"', '""')}"`;
  const rows = [
    `Address,City,State,Zip,Acceptance date,Closing date,${cell}`,
    `1 ${MARKUP.replaceAll('"', '')},${cell},AZ,85281,3/1/2027,4/1/2027,${cell}`,
    `2 Sample Rd,Mesa,${cell},85281,3/1/2027,${cell},`,
  ];
  const file = { name: `${MARKUP}.csv`, mimeType: 'text/csv', buffer: Buffer.from(rows.join('\n')) };
  await page.locator('input[type=file]').setInputFiles(file);
  await see(page, '1 ready · 1 with problems');
  await expectShownAsText(page, 'the preview');

  await page.keyboard.press('Control+k');
  await page.keyboard.type('data-x');
  await page.getByRole('dialog').getByText(MARKUP).first().waitFor();
  await expectShownAsText(page, 'the search');
});
