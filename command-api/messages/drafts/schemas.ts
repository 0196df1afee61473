import { z } from 'zod';
import { DRAFT_KINDS } from '#domain/messages/drafts/draft.ts';
import { TIME_ZONES } from '#domain/places/time-zones.ts';
import { namedPerson } from '../../contracts/named-people.ts';
import { dateReply, instantReply } from '../../http/schemas.ts';

const optionalText = z.string().nullable();

export const draftReply = z
  .object({
    contract_id: z.string(),
    address: z.string(),
    apartment: optionalText,
    agent_email: z.string(),
    coordinator_email: z.string(),
    draft_id: z.string().describe('Pass it to `POST /contract/message`, with the text and the readers'),
    kind: z.enum(DRAFT_KINDS),
    template_id: z.string(),
    template_name: z.string(),
    subject: z.string(),
    body: z.string(),
    step: z
      .object({
        step_id: z.string(),
        title: z.string(),
        when: z.enum(['completed', 'before']),
        date: dateReply.describe('The day it was completed, or is due'),
      })
      .nullable(),
    readers: z.array(
      z.object({
        person_id: z.string(),
        name: optionalText,
        email: optionalText,
        label: z.string().describe('Their role'),
        no_mail: optionalText.describe('Why it cannot be mailed to them'),
      }),
    ),
    problem: optionalText.describe('What stops it as it stands, such as an empty field'),
    caution: optionalText.describe('Why it should not go by default, such as reminders being off'),
    sends_itself: z
      .object({ by: namedPerson, date: dateReply, time: z.string(), time_zone: z.enum(TIME_ZONES) })
      .nullable()
      .describe('It goes unseen from then on, unless it is discarded'),
    held: optionalText.describe('Why it waits for review although its template is sent automatically'),
    outcome: z
      .object({
        how: z
          .enum(['sent', 'copied', 'discarded', 'invited'])
          .describe('`invited`: another mail brought their link'),
        at: instantReply,
        by: namedPerson.nullable(),
      })
      .nullable()
      .describe('Null while it waits. A step draft is listed only while it waits'),
  })
  .meta({ id: 'Draft' });

export type Draft = z.infer<typeof draftReply>;
