import { z } from 'zod';
import { completionDay, contractId } from '../contracts/input.ts';
import { PARTY_ROLES } from '../contracts/party.ts';
import { STEP_STATUSES } from '../contracts/step.ts';
import { email } from '../input/email.ts';
import { contactPhone } from '../input/phone.ts';
import { clearable, line, note, requiredLine } from '../input/text.ts';
import { was } from '../input/was.ts';

const role = z.enum(PARTY_ROLES, `Role must be one of ${PARTY_ROLES.join(', ')}`);

const particulars = z.object({
  role: role.optional(),
  label: clearable(line('Description', 50)).optional().describe('Shown in place of the role: Surveyor'),
  name: clearable(line('Name')).optional(),
  email: clearable(email()).optional(),
  phone: clearable(contactPhone).optional(),
});

const switches = {
  reminders: z.boolean('reminders must be true or false').optional(),
  updates_steps: z
    .boolean('updates_steps must be true or false')
    .optional()
    .describe("Lets the other side's agent set the status and comments of the steps that they see"),
};

export const personInput = z.object({ contract_id: contractId, person_id: requiredLine('person_id') });

export const readmissionInput = z.object({ contract_id: contractId, email: email() });

export const newPersonInput = particulars.extend({ contract_id: contractId, role, ...switches });

export const personEditInput = personInput.extend({ ...particulars.shape, ...switches, was });

export const progressInput = z.object({
  contract_id: contractId,
  step_id: requiredLine('step_id'),
  status: z.enum(STEP_STATUSES, `Status must be one of ${STEP_STATUSES.join(', ')}`).optional(),
  comments: note('Comments').optional(),
  was,
  due_date: z.never("Only the agent's team can change a date").optional(),
  completed_on: completionDay.optional(),
  finish_rest: z
    .boolean('finish_rest must be true or false')
    .optional()
    .describe(
      "With the closing: also completes, on an unknown day, the open steps that led up to it, but for the agent's own",
    ),
  internal_note: z.never("Only the agent's team can write an internal note").optional(),
});

export type PersonIds = z.output<typeof personInput>;
export type Readmission = z.output<typeof readmissionInput>;
export type NewPerson = z.output<typeof newPersonInput>;
export type PersonEdit = z.output<typeof personEditInput>;
export type ProgressUpdate = z.output<typeof progressInput>;
