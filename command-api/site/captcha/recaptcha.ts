import { createHash } from 'node:crypto';
import { z } from 'zod';
import type { ContentSources } from '../../http/security-headers.ts';
import { type Captcha, CaptchaUnavailable } from './captcha.ts';

const TIMEOUT_MS = 5000;

export const RECAPTCHA_SOURCES: ContentSources = {
  'script-src': ['https://www.google.com/recaptcha/', 'https://www.gstatic.com/recaptcha/'],
  'frame-src': ['https://www.google.com/recaptcha/', 'https://recaptcha.google.com/recaptcha/'],
  'connect-src': ['https://www.google.com/recaptcha/'],
};

const ABOUT_THE_ANSWER = ['missing-input-response', 'invalid-input-response', 'timeout-or-duplicate'];

const verdict = z.object({ success: z.boolean(), 'error-codes': z.array(z.string()).default([]) });

interface RecaptchaOptions {
  secretKey: string;
  verifyUrl: string;
}

async function isAccepted({ secretKey, verifyUrl }: RecaptchaOptions, token: string): Promise<boolean> {
  const response = await fetch(verifyUrl, {
    method: 'POST',
    body: new URLSearchParams({ secret: secretKey, response: token }),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  if (!response.ok) throw new Error(`reCAPTCHA answered ${response.status}.`);
  const { success, 'error-codes': codes } = verdict.parse(await response.json());
  // Any other error code is about our keys or our request, so the visitor cannot fix it by retrying.
  const ours = codes.find((code) => !ABOUT_THE_ANSWER.includes(code));
  if (ours && !success) throw new Error(`reCAPTCHA refused our request: ${ours}.`);
  return success;
}

/** Google's "I'm not a robot" checkbox, version 2. */
export function createRecaptcha(options: RecaptchaOptions): Captcha {
  return {
    async solvedPuzzle(token): Promise<string | null> {
      const accepted = await isAccepted(options, token).catch((cause: unknown) => {
        throw new CaptchaUnavailable(cause);
      });
      return accepted ? createHash('sha256').update(token).digest('base64url') : null;
    },
  };
}
