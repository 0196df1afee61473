import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

/** Stands in for Google's `siteverify`, on loopback. Like Google, it accepts each of its tokens once. */
export async function startRecaptchaDouble() {
  const [unused, used] = [new Set(), new Set()];
  const server = createServer(async (request, response) => {
    const form = new URLSearchParams(await text(request));
    const refusal = (code) => ({ success: false, 'error-codes': [code] });
    if (double.down) return response.writeHead(502).end();
    if (form.get('secret') !== double.secretKey)
      return response.end(JSON.stringify(refusal('invalid-input-secret')));
    if (double.errorCode) return response.end(JSON.stringify(refusal(double.errorCode)));
    const token = form.get('response');
    if (used.has(token)) return response.end(JSON.stringify(refusal('timeout-or-duplicate')));
    if (!unused.delete(token)) return response.end(JSON.stringify(refusal('invalid-input-response')));
    used.add(token);
    response.end(JSON.stringify({ success: true }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const double = {
    down: false,
    /** While it is set, every check is refused with it. */
    errorCode: undefined,
    secretKey: 'made-up-secret-key',
    env: {
      RECAPTCHA_SITE_KEY: 'made-up-site-key',
      RECAPTCHA_SECRET_KEY: 'made-up-secret-key',
      RECAPTCHA_VERIFY_URL: `http://127.0.0.1:${server.address().port}/recaptcha/api/siteverify`,
    },
    /** What ticking the box would give. */
    tick() {
      const token = randomUUID();
      unused.add(token);
      return token;
    },
    async stop() {
      server.closeAllConnections();
      await once(server.close(), 'close');
    },
  };
  return double;
}
