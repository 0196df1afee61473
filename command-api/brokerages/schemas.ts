import { z } from 'zod';
import { MEMBER_ROLES } from '#domain/teams/roster.ts';
import { contractSummary, propertyReply } from '../contracts/schemas.ts';

const role = z.enum(MEMBER_ROLES);

export const memberReply = z.object({ email: z.string(), name: z.string().nullable(), role });

export const brokerageReply = z.object({
  brokerage_id: z.string(),
  name: z.string(),
  role: role.describe("The caller's"),
  members: z.array(memberReply).describe('An agent sees the brokers and themselves'),
  invitations: z.array(z.object({ email: z.string(), role })).describe('For brokers'),
  agents_on_file: z
    .array(z.object({ email: z.string(), name: z.string().nullable(), open: z.int() }))
    .describe('For brokers: everyone with contracts on file, former members too, and how many are open'),
});

export const affiliationReply = z.object({
  brokerage: brokerageReply.nullable(),
  invitations: z.array(
    z.object({ brokerage_id: z.string(), name: z.string(), role, brokers: z.array(z.string()) }),
  ),
});

export type AffiliationReply = z.infer<typeof affiliationReply>;

export const brokerageSaved = z.object({ brokerage_id: z.string() });

export const unfiledReply = z.object({
  contracts: z.array(contractSummary.pick({ contract_id: true, closing_date: true }).extend(propertyReply)),
});

export type Unfiled = z.infer<typeof unfiledReply>['contracts'];

const factorHolders = z.array(z.object({ email: z.string(), second_factor: z.boolean() }));

export const factorRuleReply = z.object({
  available: z.boolean().describe('False with a Cognito user pool, where it cannot be required'),
  required: z.boolean(),
  members: factorHolders,
  coordinators: factorHolders.describe('Those who have chosen to work for a member'),
});

export type FactorRule = z.infer<typeof factorRuleReply>;

export const ownFactorRulesReply = z.object({
  required_by: z.array(
    z.object({
      brokerage_id: z.string(),
      name: z.string(),
      agent_email: z
        .string()
        .nullable()
        .describe("The member whose team the caller is on. Null for the caller's own brokerage"),
      met: z.boolean().describe('Whether the caller has a second factor'),
      can_leave: z
        .boolean()
        .describe('Whether leaving would lift the rule. It binds an agent who has open files there'),
    }),
  ),
});

export type OwnFactorRules = z.infer<typeof ownFactorRulesReply>;
