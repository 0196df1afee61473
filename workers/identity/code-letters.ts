import { z } from 'zod';
import type { LetterKind } from '../letters.ts';
import type { CodePurpose } from './tables.ts';

export const CODE_MAIL_KINDS: Record<CodePurpose, string> = { confirm: 'confirm-code', reset: 'reset-code' };

const codeDetails = z.object({ code: z.string() });

// Anyone can trigger these mails to any address, so they contain no user input, not even a name.
function codeLetter(purpose: CodePurpose, subject: string, lead: string, footer: string): LetterKind {
  return {
    kind: CODE_MAIL_KINDS[purpose],
    compose: async ({ details }) => ({
      subject,
      blocks: [
        { type: 'paragraph', text: lead },
        { type: 'code', code: codeDetails.parse(details).code },
        {
          type: 'paragraph',
          text: 'Keep it to yourself. No agent, lender or title company needs this code.',
        },
      ],
      footer,
    }),
  };
}

export const codeLetters = [
  codeLetter(
    'confirm',
    'Your confirmation code',
    'Enter this code to finish registering with Closing Countdown. It works once, within a day.',
    'If you did not register, ignore this message and do not enter the code anywhere.',
  ),
  codeLetter(
    'reset',
    'Your password reset code',
    'Enter this code to choose a new password for Closing Countdown. It works once, within an hour.',
    'If you did not ask for it, ignore this message. Your password stays as it is.',
  ),
];
