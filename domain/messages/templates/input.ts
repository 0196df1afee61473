import { z } from 'zod';
import { email } from '../../input/email.ts';
import { requiredLine } from '../../input/text.ts';
import { versionNumber } from '../../input/whole-number.ts';
import { messageText } from '../input.ts';
import { isBuiltIn } from './in-force.ts';
import { LIBRARY_SCOPES } from './library.ts';
import { ADDRESSEES } from './template.ts';

const BAD_ID = "template_id must be a UUID, or a built-in template's id";

const savedId = z
  .string(BAD_ID)
  .toLowerCase()
  .refine((id) => isBuiltIn(id) || z.guid().safeParse(id).success, BAD_ID);

export const teamOf = email().optional().describe('The agent whose team is meant. Unless given, the caller');

const library = {
  scope: z
    .enum(LIBRARY_SCOPES, `scope must be one of ${LIBRARY_SCOPES.join(', ')}`)
    .describe("The caller's own library, the team's, or that of the brokerage whose broker they are"),
  agent_email: teamOf,
};

export const templateFields = z.object({
  name: requiredLine('Name', 100),
  ...messageText,
  to: z
    .array(z.enum(ADDRESSEES, `to can hold ${ADDRESSEES.join(', ')}`), 'to must be a list')
    .overwrite((to) => ADDRESSEES.filter((each) => to.includes(each)))
    .default([])
    .describe('Whom it starts out addressed to. A draft goes to these people'),
});

export const saveTemplateInput = templateFields.extend({
  ...library,
  template_id: savedId
    .optional()
    .describe("With the id of a built-in template or of a wider library's, it takes that one's place"),
  version: versionNumber
    .nullish()
    .describe(
      'That of the template as it was read from this library, or none for a new one. Any other gives 409',
    ),
});

export const removeTemplateInput = z.object({
  ...library,
  template_id: savedId,
  version: versionNumber.describe('Any but the latest gives 409'),
});

export const automaticInput = z.object({
  agent_email: teamOf,
  template_id: savedId,
  automatic: z.boolean('automatic must be true or false'),
  fingerprint: requiredLine('fingerprint', 64)
    .optional()
    .describe("Needed to turn it on: that of the team's template as it was read. Any other gives 409"),
});

export type TemplateFields = z.output<typeof templateFields>;
export type SaveTemplateInput = z.output<typeof saveTemplateInput>;
export type RemoveTemplateInput = z.output<typeof removeTemplateInput>;
export type AutomaticInput = z.output<typeof automaticInput>;
