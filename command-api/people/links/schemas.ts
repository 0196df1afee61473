import { z } from 'zod';
import { LINK_STATUSES } from '#domain/people/links/client-link.ts';
import { dateReply, instantReply } from '../../http/schemas.ts';

const linkState = z.object({
  person_id: z.string(),
  status: z.enum(LINK_STATUSES),
  invitation: z
    .object({ at: instantReply, error: z.string().nullable().describe('Why it could not be delivered') })
    .nullable()
    .describe('The latest that was sent with the link, or failed for good'),
  needs_passing_on: z
    .boolean()
    .describe('It replaced one that ended, could not be mailed, and has not been copied'),
});

export const contractLinksReply = z.object({
  last_day: dateReply.describe('The last day, at the property, on which these links open'),
  links: z.array(linkState).describe('One for each person who can have a link'),
});

export const linkReply = z.object({ url: z.string().describe("Whoever has it can open the person's page") });

export type LinkState = z.infer<typeof linkState>;
export type ContractLinks = z.infer<typeof contractLinksReply>;
