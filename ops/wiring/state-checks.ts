// An altered event can fold into a state that Postgres takes, and that then fails every list or digest which has it.
// So one view of each kind of stream throws on such a state. The projector, a rebuild and a load all make that view,
// and so agree on what to set aside.
import { z } from 'zod';
import { contractReply } from '#command-api/contracts/schemas.ts';
import { planReply } from '#command-api/plans/schemas.ts';
import { type Brokerage, MEMBER_ROLES } from '#domain/brokerages/brokerage.ts';
import type { Activity } from '#domain/contracts/activity/activity.ts';
import type { Contract } from '#domain/contracts/contract.ts';
import { SIDES } from '#domain/contracts/party.ts';
import { toRecord } from '#domain/contracts/record.ts';
import { requireSoundCalendar } from '#domain/contracts/require-calendar.ts';
import type { Account } from '#domain/identity/account.ts';
import type { SavedPlan } from '#domain/plans/saved/saved-plan.ts';
import type { View } from '#projections/runner/view.ts';

export function checked<State, Row extends object>(
  view: View<State, Row>,
  check: (state: NonNullable<State>) => void,
): View<State, Row> {
  return {
    ...view,
    rowsOf(state, id): Row[] {
      if (state) check(state);
      return view.rowsOf(state, id);
    },
  };
}

// Compiled at its first use, since this one is on the path of every command.
let compiledReply: z.ZodType | undefined;

export function checkContract(contract: Contract): void {
  requireSoundCalendar(contract);
  compiledReply ??= z.compile(contractReply);
  compiledReply.parse(toRecord(contract, 'agent'));
}

export const checkPlan = ({ plan, version }: SavedPlan): void => void planReply.parse({ ...plan, version });

const people = z.array(z.object({ email: z.string(), role: z.enum(MEMBER_ROLES) }));
const brokerageShape = z.object({ id: z.guid(), name: z.string(), members: people, invitations: people });

export const checkBrokerage = (brokerage: Brokerage): void => void brokerageShape.parse(brokerage);

const accountShape = z.object({
  email: z.string(),
  name: z.string().nullable(),
  phone: z.string().nullable(),
  team: z.array(z.object({ email: z.string(), side: z.enum(SIDES) })),
});

export const checkAccount = (account: Account): void => void accountShape.parse(account);

const linkId = z.guid();

export function checkActivity({ links }: Activity): void {
  for (const { id } of links.values()) linkId.parse(id);
}
