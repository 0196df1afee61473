import { z } from 'zod';
import { contractId } from '#domain/contracts/input.ts';
import { PARTY_ROLES } from '#domain/contracts/party.ts';
import type { PersonRecord } from '#domain/contracts/person-record.ts';
import { requiredLine } from '#domain/input/text.ts';

const role = z.enum(PARTY_ROLES, 'There is no such role');
const optionalText = z.string().nullable();

export const personReply = z
  .object({
    person_id: z.string(),
    role,
    label: optionalText,
    name: optionalText,
    email: optionalText,
    phone: optionalText,
    reminders: z.boolean().optional().describe("Only for the agent's team"),
    updates_steps: z.boolean().optional().describe("Only for the agent's team"),
  })
  .meta({ id: 'Person' }) satisfies z.ZodType<PersonRecord>;

export const suggestionsQuery = z.object({
  contract_id: contractId.describe("The contract being edited. Only its agent's contracts are searched"),
  q: requiredLine('Search').describe('Parts of a name or an address'),
  role: role.optional().describe('People who have had it come first'),
});

export const suggestion = z.object({ name: z.string(), email: optionalText, phone: optionalText, role });

export type SuggestionsQuery = z.infer<typeof suggestionsQuery>;
export type Suggestion = z.infer<typeof suggestion>;
