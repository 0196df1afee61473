import { z } from 'zod';
import { contractId } from '#domain/contracts/input.ts';
import { requiredLine } from '#domain/input/text.ts';
import { partyRole } from '../contracts/person-schemas.ts';

const optionalText = z.string().nullable();

export const suggestionsQuery = z.object({
  contract_id: contractId.describe("The contract being edited. Only its agent's contracts are searched"),
  q: requiredLine('Search').describe('Parts of a name or an address'),
  role: partyRole.optional().describe('People who have had it come first'),
});

export const suggestion = z.object({
  name: z.string(),
  email: optionalText,
  phone: optionalText,
  role: partyRole,
});

export type SuggestionsQuery = z.infer<typeof suggestionsQuery>;
export type Suggestion = z.infer<typeof suggestion>;
