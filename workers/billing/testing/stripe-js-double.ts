// A stand-in for Stripe.js. Its confirmations act on the double of the API.

const TOKENS = {
  '4242424242424242': 'tok_visa',
  '4000000000000002': 'tok_chargeDeclined',
  '4000002760003184': 'tok_threeDSecure2Required',
};

export const CARDS = { good: '4242424242424242', declined: '4000000000000002', checked: '4000002760003184' };

/** Gives the `Stripe` function. It also runs in a page, so it can use nothing from this module. */
function createStripe(ask, passesBankCheck) {
  async function confirm(kind, clientSecret, { payment_method }) {
    const request = { kind, clientSecret, payment_method };
    const result = await ask('confirm', request);
    if (result.status !== 'requires_action') return result;
    if (passesBankCheck()) return ask('confirm', { ...request, authenticated: true });
    return { error: { message: 'We are unable to authenticate your payment method.' } };
  }

  function createCard(options) {
    const input = Object.assign(document.createElement('input'), { placeholder: 'Card number' });
    input.setAttribute('aria-label', 'Card number');
    input.style.cssText = `width: 100%; border: 0; padding: 0; background: none; font-size: 16px; color: ${options.style.base.color}`;
    return {
      input,
      mount: (parent) => parent.append(input),
      destroy: () => input.remove(),
      on: (name, listener) => name === 'ready' && queueMicrotask(listener),
      off() {},
      update() {},
    };
  }

  return () => ({
    elements() {
      let card = null;
      return {
        create(_, options) {
          card = createCard(options);
          return card;
        },
        getElement: () => card,
      };
    },
    createToken() {},
    createPaymentMethod: ({ card }) => ask('card', { number: card.input.value }),
    confirmCardPayment: (...request) => confirm('pi', ...request),
    confirmCardSetup: (...request) => confirm('seti', ...request),
  });
}

function answer({ ledger }, path, { number, kind, clientSecret, payment_method, authenticated }) {
  try {
    if (path === '/card') {
      if (!TOKENS[number]) throw new Error('Your card number is incomplete.');
      return { paymentMethod: { id: ledger.add('pm', { token: TOKENS[number] }).id } };
    }
    const [id] = clientSecret.split('_secret_');
    if (!id.startsWith(`${kind}_`)) throw new Error('This client secret is of another kind of intent.');
    return { status: ledger.confirm(id, payment_method, authenticated).status };
  } catch ({ message }) {
    return { error: { message } };
  }
}

const SCRIPT = `window.Stripe = (${createStripe})(
  async (path, body) =>
    (await fetch('https://api.stripe.com/' + path, { method: 'POST', body: JSON.stringify(body) })).json(),
  () => confirm('Your bank asks: is this you?'),
)`;

/** Answers a browser page's requests to Stripe. Gives the list to which each of them is added. */
export async function interceptStripe(page, { double }) {
  const requests = [];
  await page.route(/^https:\/\/(js|api)\.stripe\.com\//, (route) => {
    const { host, pathname } = new URL(route.request().url());
    requests.push(host + pathname);
    if (host === 'js.stripe.com') return route.fulfill({ contentType: 'text/javascript', body: SCRIPT });
    const json = answer(double, pathname, JSON.parse(route.request().postData()));
    return route.fulfill({ json, headers: { 'access-control-allow-origin': '*' } });
  });
  return requests;
}

let installed;

/** For a component test: sets `window.Stripe`, so that no script is fetched. */
export function installStripe({ double }) {
  installed = { double, requests: [], passesBankCheck: true };
  // Stripe's loader keeps the first function that it finds, so that one must serve every later test.
  window.Stripe ??= createStripe(
    async (path, body) => {
      installed.requests.push(`/${path}`);
      return answer(installed.double, `/${path}`, body);
    },
    () => installed.passesBankCheck,
  );
  return installed;
}
