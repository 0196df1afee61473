import { z } from 'zod';
import { email } from '../input/email.ts';
import { isAcceptablePassword } from '../input/password.ts';
import { mobilePhone } from '../input/phone.ts';
import { line } from '../input/text.ts';
import { ROLES } from './roles.ts';

const ALL_REQUIRED = 'All fields are required';
const BOTH_REQUIRED = 'Email and password are required';

const filled = z.string().trim().min(1, ALL_REQUIRED);

// A password is never trimmed: spaces count.
const newPassword = {
  password: z
    .string()
    .min(1, { error: ALL_REQUIRED, abort: true })
    .refine(isAcceptablePassword, 'Invalid password, please see password instructions above'),
  confirmPassword: z.string().min(1, { error: ALL_REQUIRED, abort: true }),
};

const passwordsMatch = z.refine<{ password: string; confirmPassword: string }>(
  (form) => form.password === form.confirmPassword,
  { error: 'Both passwords dont match', path: ['confirmPassword'] },
);

export const loginForm = z.object({
  role: z.string().pipe(z.enum(ROLES, 'Please select valid role')),
  email: email({ required: BOTH_REQUIRED }),
  password: z.string().min(1, BOTH_REQUIRED),
});

export const profileForm = z.object({ name: filled.pipe(line('Name')), phone: filled.pipe(mobilePhone) });

export const registerForm = profileForm
  .extend({ email: email({ required: ALL_REQUIRED }), ...newPassword })
  .check(passwordsMatch);

export const confirmForm = z.object({ code: z.string().trim().min(1, 'Confirmation Code cannot be empty') });

export const forgotForm = z.object({ email: email({ required: 'Email is required' }) });

export const resetForm = z
  .object({ email: email({ required: ALL_REQUIRED }), code: filled, ...newPassword })
  .check(passwordsMatch);

export const changePasswordForm = z
  .object({ currentPassword: z.string().min(1, ALL_REQUIRED), ...newPassword })
  .check(passwordsMatch);

export const passwordForm = z.object({ password: z.string().min(1, 'Password is required') });

export const appCodeForm = z.object({
  code: z
    .string()
    .overwrite((typed) => typed.replace(/\s/g, ''))
    .regex(/^\d{6}$/, 'Enter the six digits from your app'),
});

export const recoveryCodeForm = z.object({ code: z.string().trim().min(1, 'Enter a recovery code') });

export type Registration = z.output<typeof registerForm>;
