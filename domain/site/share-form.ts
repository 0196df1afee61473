import { z } from 'zod';
import { email } from '../input/email.ts';
import { clearable, note } from '../input/text.ts';

const MAX_INVITATION_LENGTH = 1000;

export const invitationForm = z.object({
  friend_email: email({ required: 'Friend Email is a required field' }),
  message: clearable(note('Message', MAX_INVITATION_LENGTH)).optional(),
});

export type Invitation = z.output<typeof invitationForm>;
