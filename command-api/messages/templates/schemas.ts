import { z } from 'zod';
import { PAUSES } from '#domain/messages/templates/automatic.ts';
import { TEMPLATE_SCOPES } from '#domain/messages/templates/in-force.ts';
import { LIBRARY_SCOPES, type Library } from '#domain/messages/templates/library.ts';
import { ADDRESSEES } from '#domain/messages/templates/template.ts';
import { namedPerson } from '../../contracts/named-people.ts';

const content = z.object({ subject: z.string(), body: z.string(), to: z.array(z.enum(ADDRESSEES)) });

const templateReply = z
  .object({
    template_id: z.string(),
    name: z.string(),
    ...content.shape,
    scope: z.enum(TEMPLATE_SCOPES),
    version: z.int().nullable().describe('Null for a built-in template'),
    in_force: z
      .boolean()
      .describe('No nearer library has its id. The order is person, team, brokerage, built-in'),
    saved_by: namedPerson.nullable(),
    saved_at: z.string().nullable(),
    fingerprint: z.string().describe('It changes with `subject`, `body` and `to`'),
    automatic: z
      .object({
        sender: namedPerson,
        since: z.string(),
        paused: z
          .enum(PAUSES)
          .nullable()
          .describe(
            'Its words or addressees have changed, or the sender has left the team, so drafts wait for review',
          ),
      })
      .nullable()
      .describe('Set on the version that the team uses, if the team sends it without review'),
  })
  .meta({ id: 'Template' });

export const templatesReply = z.object({
  Items: z.array(templateReply),
  next: z.null(),
  brokerage: z
    .object({ name: z.string(), editable: z.boolean().describe('The caller is its broker') })
    .nullable()
    .describe("The agent's brokerage"),
});

export const savedTemplateReply = z.object({ template_id: z.string(), version: z.int() });

export type ListedTemplate = z.infer<typeof templateReply>;
export type Templates = z.infer<typeof templatesReply>;

const libraryShape = z.object({
  scope: z.enum(LIBRARY_SCOPES),
  owner: z.string(),
  templates: z.map(z.string(), z.object({ template: content.extend({ id: z.string(), name: z.string() }) })),
  approvals: z.map(z.string(), z.object({ sender: z.string(), content })),
});

export const checkLibrary = (library: Library): void => void libraryShape.parse(library);
