import { z } from 'zod';
import type { LetterKind } from '../letters.ts';
import type { Letter } from '../outbox/letter.ts';
import { CONTACT_MAIL } from './contact-messages.ts';

const details = z.object({ name: z.string(), email: z.string(), message: z.string() });

/** Only support gets it. A copy to the sender would let anyone have us mail a stranger. */
export const contactLetter: LetterKind = {
  kind: CONTACT_MAIL,
  async compose(mail): Promise<Letter> {
    const { name, email, message } = details.parse(mail.details);
    return {
      subject: `Contact form: ${name}`,
      heading: 'A message from the contact form',
      replyTo: email,
      blocks: [
        { type: 'paragraph', text: `${name} (${email}) wrote:` },
        { type: 'quote', text: message },
      ],
      footer:
        'Reply to this mail to answer. The form needs no login, so the name and the address are not verified.',
    };
  },
};
