import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { Account } from '#domain/identity/account.ts';
import { loadAccount } from '#event-store/repositories.ts';
import type { Database } from '#projections/database.ts';
import type { LetterKind } from '../letters.ts';
import type { Block, Letter } from '../outbox/letter.ts';
import { queueMail } from '../outbox/outbox.ts';

const KIND = 'security-notice';

const CHANGE_PASSWORD = 'If this was not you, change your password now. That logs out every other device.';
const ASK_OPERATOR =
  'If this was not you, reset your password now, and ask whoever runs this server to remove the second factor.';
const SET_UP_AGAIN =
  'If this was not you, change your password now, and set up your authenticator app again.';

const NOTICES = {
  'new-device': {
    subject: 'A new device logged in to your account',
    text: 'Your account was used on a device that it has not seen before.',
    advice: CHANGE_PASSWORD,
  },
  'new-password': {
    subject: 'Your account has a new password',
    text: 'Your other devices were logged out.',
    advice: 'If this was not you, reset your password now, and check that nobody else can read your e-mail.',
  },
  'factor-on': {
    subject: 'Your second factor is on',
    text: 'Logging in now takes a code from your authenticator app. Your other devices were logged out.',
    advice: ASK_OPERATOR,
  },
  'factor-replaced': {
    subject: 'Your authenticator app was replaced',
    text: 'Codes from the earlier app no longer work. Your other devices were logged out.',
    advice: ASK_OPERATOR,
  },
  'factor-off': {
    subject: 'Your second factor is off',
    text: 'Logging in now takes only your password.',
    advice: SET_UP_AGAIN,
  },
  'factor-removed': {
    subject: 'Your second factor was removed',
    text: 'Whoever runs this server removed your second factor, and logged out your devices. Log in with your password, and set it up again.',
    advice: 'If you did not ask for this, change your password now, and tell them.',
  },
  'recovery-code-used': {
    subject: 'A recovery code was used on your account',
    text: 'Someone logged in with your password and a recovery code, which will not work again. Account shows how many are left.',
    advice: SET_UP_AGAIN,
  },
  'recovery-codes-replaced': {
    subject: 'Your recovery codes were replaced',
    text: 'Your account has new recovery codes. The earlier ones no longer work.',
    advice: SET_UP_AGAIN,
  },
  'wrong-codes': {
    subject: 'Too many wrong codes were tried on your account',
    text: 'Someone entered your right password, and then too many wrong codes.',
    advice: CHANGE_PASSWORD,
  },
};

export type SecurityNotice = keyof typeof NOTICES;

const details = z.object({
  notice: z.custom<SecurityNotice>((name) => Object.hasOwn(NOTICES, String(name))),
  at: z.string(),
  /** In our own words, never the client's. */
  device: z.string().optional(),
});

/** Of the notices that share a `key`, only the first is sent. */
export async function queueSecurityNotice(
  tx: Database,
  to: string,
  what: z.infer<typeof details>,
  key: string = randomUUID(),
): Promise<void> {
  await queueMail(tx, { key: `${KIND}:${key}`, kind: KIND, to, details: what });
}

const inUtc = new Intl.DateTimeFormat('en-US', { dateStyle: 'long', timeStyle: 'short', timeZone: 'UTC' });

/** After these, someone may believe that an intruder is out. */
const SHUTTING_OUT: SecurityNotice[] = ['new-password', 'factor-on'];

function leftOpen(account: Account | null): Block {
  const members = account?.team.map(({ email }) => email).join(', ') ?? '';
  const onTeam = members && ` Remove anyone on your team whom you did not add: ${members}.`;
  return {
    type: 'warning',
    title: 'If someone else had got in',
    text: `Press Log out everywhere, which also ends your API keys and calendar address.${onTeam} Read the History of your open contracts, revoke any client's link that they saw, and warn your clients by phone.`,
  };
}

/** Tells an account's owner of a change to how it is signed in to. */
export const securityLetter: LetterKind = {
  kind: KIND,
  async compose(mail, { accounts, publicUrl }): Promise<Letter> {
    const { notice, at, device } = details.parse(mail.details);
    const { subject, text, advice } = NOTICES[notice];
    const checks = SHUTTING_OUT.includes(notice) ? [leftOpen(await loadAccount(accounts, mail.to))] : [];
    return {
      subject,
      blocks: [
        { type: 'paragraph', text },
        { type: 'paragraph', text: `When: ${inUtc.format(new Date(at))} UTC.` },
        ...(device ? [{ type: 'paragraph', text: `Device: ${device}.` } as const] : []),
        { type: 'paragraph', text: advice },
        ...checks,
        { type: 'button', label: 'Open your account', url: `${publicUrl}/account` },
      ],
      footer: 'This message protects your Closing Countdown account, so it cannot be turned off.',
    };
  },
};
