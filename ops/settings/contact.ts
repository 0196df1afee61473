import { z } from 'zod';
import { isEmail } from '#domain/input/read/email.ts';

const GOOGLE_VERIFY_URL = 'https://www.google.com/recaptcha/api/siteverify';

export const contact = z
  .object({
    SUPPORT_EMAIL: z
      .string()
      .toLowerCase()
      .refine(isEmail, 'must be one e-mail address, such as support@example.com')
      .optional(),
    RECAPTCHA_SITE_KEY: z.string().optional(),
    RECAPTCHA_SECRET_KEY: z.string().optional(),
    RECAPTCHA_VERIFY_URL: z
      .url({ protocol: /^https?$/, error: 'must be an http or https address' })
      .optional(),
  })
  .refine((env) => env.RECAPTCHA_SITE_KEY || !env.RECAPTCHA_SECRET_KEY, {
    path: ['RECAPTCHA_SITE_KEY'],
    error: 'must be set along with RECAPTCHA_SECRET_KEY',
  })
  .refine((env) => env.RECAPTCHA_SECRET_KEY || !env.RECAPTCHA_SITE_KEY, {
    path: ['RECAPTCHA_SECRET_KEY'],
    error: 'must be set along with RECAPTCHA_SITE_KEY',
  })
  .transform((env) => {
    const { RECAPTCHA_SITE_KEY: siteKey, RECAPTCHA_SECRET_KEY: secretKey } = env;
    const verifyUrl = env.RECAPTCHA_VERIFY_URL ?? GOOGLE_VERIFY_URL;
    return {
      supportEmail: env.SUPPORT_EMAIL,
      recaptcha: siteKey && secretKey ? { siteKey, secretKey, verifyUrl } : undefined,
    };
  });
