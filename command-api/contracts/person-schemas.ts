import { z } from 'zod';
import { PARTY_ROLES } from '#domain/contracts/party.ts';
import type { PersonRecord } from '#domain/contracts/person-record.ts';

const optionalText = z.string().nullable();
export const partyRole = z.enum(PARTY_ROLES, 'There is no such role');

export const personReply = z
  .object({
    person_id: z.string(),
    role: partyRole,
    label: optionalText,
    name: optionalText,
    email: optionalText,
    phone: optionalText,
    reminders: z.boolean().optional().describe("Only for the agent's team"),
    updates_steps: z.boolean().optional().describe("Only for the agent's team"),
  })
  .meta({ id: 'Person' }) satisfies z.ZodType<PersonRecord>;
