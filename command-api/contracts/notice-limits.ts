import type { Contract } from '#domain/contracts/contract.ts';
import { type Refused, refuseField } from '#domain/decision.ts';
import { inboxOf } from '#domain/inbox.ts';
import { consume, DAY_MS, type Limit, LimitReached } from '#workers/limits/limits.ts';
import type { Dependencies } from '../dependencies.ts';

export const NOTICES_A_CONTRACT = 10;
/** Enough for a lender or title company that is on all of an agent's contracts. */
export const NOTICES_AN_INBOX = 30;

const TOO_MANY = refuseField(
  'notify',
  'The limit of e-mails about amendments has been reached for today. Save this one without e-mail, and tell the parties yourself',
  'too-many',
);

function limitsOn({ id, agent, parties }: Contract): Limit[] {
  const inboxes = new Set(parties.flatMap(({ email }) => (email ? inboxOf(email) : [])));
  return [
    { key: ['amendment', 'about', id], max: NOTICES_A_CONTRACT, windowMs: DAY_MS },
    ...[...inboxes].map((inbox) => ({
      key: ['amendment', 'between', agent.email, inbox],
      max: NOTICES_AN_INBOX,
      windowMs: DAY_MS,
    })),
  ];
}

/** Counts an amendment's mail against its limits now, so that the sender learns if it cannot be sent. */
export async function consumeNoticeLimits(
  { db, clock }: Dependencies,
  contract: Contract,
): Promise<Refused | undefined> {
  try {
    await consume(db, limitsOn(contract), clock());
    return undefined;
  } catch (error) {
    if (error instanceof LimitReached) return TOO_MANY;
    throw error;
  }
}
