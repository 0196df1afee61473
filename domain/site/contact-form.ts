import { z } from 'zod';
import { email } from '../input/email.ts';
import { note, requiredLine } from '../input/text.ts';

export const MAX_MESSAGE_LENGTH = 1000;
export const COMPLETE_THE_CAPTCHA = 'Please complete the CAPTCHA verification';

const MAX_CAPTCHA_LENGTH = 10_000;

// The upper limits are inclusive, although their messages say "less than".
export const contactForm = z.object({
  name: requiredLine('Name', Number.MAX_SAFE_INTEGER)
    .min(2, 'Name must be at least 2 characters')
    .max(100, 'Name must be less than 100 characters'),
  email: email({
    required: 'Email is required',
    invalid: 'Please enter a valid email address',
  }).max(100, 'Email must be less than 100 characters'),
  message: note('Message', Number.MAX_SAFE_INTEGER)
    .min(1, { error: 'Message is required', abort: true })
    .min(10, 'Message must be at least 10 characters')
    .max(MAX_MESSAGE_LENGTH, 'Message must be less than 1000 characters'),
  captchaToken: z
    .string(COMPLETE_THE_CAPTCHA)
    .min(1, COMPLETE_THE_CAPTCHA)
    .max(MAX_CAPTCHA_LENGTH, COMPLETE_THE_CAPTCHA),
});

export type ContactMessage = z.output<typeof contactForm>;
