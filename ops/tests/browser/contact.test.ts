import { afterAll, describe, expect, test } from 'vitest';
import { startRecaptchaDouble } from '#command-api/site/captcha/testing/recaptcha-double.ts';
import { expectFilled, field, fill, PHONE, press, see, useBrowser } from '#ops/testing/browser.ts';
import { waitForMail } from '#workers/outbox/testing/mail-folder.ts';

const SUPPORT = 'support@example.com';
const MESSAGE = { Name: 'Pat Sample', Email: 'pat@example.com', Message: 'How do I add a co-buyer?' };
const THANKS = "Thank you! We'll contact you within 24 hours.";

describe('with the built-in captcha', () => {
  const browser = useBrowser({ env: { SUPPORT_EMAIL: SUPPORT } });

  async function solve(page) {
    await page.getByText("I'm not a robot").click();
    await see(page, 'Verified');
  }

  test('the form names each mistake and counts the message, and a message whose answer is lost arrives once', async () => {
    const page = await browser.open('/contact', PHONE);
    for (const fact of [SUPPORT, 'Within 24 hours', 'Mon-Fri, 9AM-6PM EST', '0/1000']) await see(page, fact);
    await fill(page, { Name: 'P', Email: 'pat@', Message: 'Hello' });
    await see(page, 'Name must be at least 2 characters');
    await see(page, 'Please enter a valid email address');
    await see(page, 'Message must be at least 10 characters');

    async function counterColour(length) {
      await field(page, 'Message').fill('m'.repeat(length));
      return page.getByText(`${length}/1000`).evaluate((counter) => getComputedStyle(counter).color);
    }
    expect([await counterColour(900), await counterColour(901)]).toEqual([
      'rgb(86, 98, 109)',
      'rgb(173, 42, 26)',
    ]);

    await fill(page, { Name: '', Email: '', Message: '' });
    await press(page, 'Send Message');
    for (const name of ['Name', 'Email', 'Message']) await see(page, `${name} is required`);
    await see(page, 'Please complete the CAPTCHA verification');

    browser.expectFailedRequests('ERR_FAILED');
    await fill(page, MESSAGE);
    await solve(page);
    const held = new Promise((resolve) => page.route('**/api/contact', resolve, { times: 1 }));
    await press(page, 'Send Message');
    const route = await held;
    expect(await page.getByRole('button', { name: 'Sending...' }).isDisabled()).toBe(true);
    await route.fetch();
    await route.abort();
    await see(page, 'Error sending message. Please try again.');
    await expectFilled(page, MESSAGE);

    await solve(page);
    await press(page, 'Send Message');
    await see(page, THANKS);
    await expectFilled(page, { Name: '', Email: '', Message: '' });
    expect(await page.getByText(/is required|Please complete/).count()).toBe(0);
    expect((await waitForMail(browser.product.mailFolder, SUPPORT)).text).toContain(MESSAGE.Message);
    expect(await browser.product.db.selectFrom('contact_messages').select('id').execute()).toHaveLength(1);
  });
});

describe('with reCAPTCHA', async () => {
  const google = await startRecaptchaDouble();
  afterAll(() => google.stop());
  const browser = useBrowser({ env: google.env });

  const scriptDouble = () => `window.grecaptcha = {
    ready: (run) => run(),
    render(box, { sitekey, callback }) {
      const button = Object.assign(document.createElement('button'), { type: 'button', textContent: sitekey });
      button.onclick = () => callback('${google.tick()}');
      box.append(button);
    },
  }`;

  test("the form survives a blocked script, and shows the server's reason for a failure", async () => {
    browser.expectFailedRequests('ERR_FAILED', 503);
    const page = await browser.open('/about');
    const script = 'https://www.google.com/recaptcha/api.js?render=explicit';
    await page.route(script, (route) =>
      route.fulfill({ contentType: 'text/javascript', body: scriptDouble() }),
    );
    await page.route(script, (route) => route.abort(), { times: 1 });
    await page.goto('/contact');
    await see(page, /This server has no support address yet/);
    await fill(page, MESSAGE);
    await press(page, 'Try again');

    google.down = true;
    await press(page, google.env.RECAPTCHA_SITE_KEY);
    await press(page, 'Send Message');
    await see(page, 'The CAPTCHA could not be checked just now. Please try again in a moment.');

    google.down = false;
    await press(page, google.env.RECAPTCHA_SITE_KEY);
    await press(page, 'Send Message');
    await see(page, THANKS);
  });
});
