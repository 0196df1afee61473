import type { Contract } from '#domain/contracts/contract.ts';
import { inboxOf } from '#domain/inbox.ts';
import { INVITATION } from '#domain/messages/templates/built-in.ts';
import { DAY_MS, type Limit } from '../../limits/limits.ts';
import { LINK_INVITATION } from '../../people/link-letter.ts';

export const MESSAGE = 'message';

/** Each reader's copy counts as one. They count against the agent, so a larger team cannot send more. */
export const MESSAGE_LIMITS = { from: 1000, between: 50, about: 10 };
const INVITATION_LIMITS = { from: 500, between: 20, about: 3 };

export function limitsOn({ id, agent }: Contract, email: string, templateId: string | null): Limit[] {
  const inbox = inboxOf(email);
  const daily = (kind: string, max: typeof MESSAGE_LIMITS): Limit[] => [
    { key: [kind, 'from', agent.email], max: max.from, windowMs: DAY_MS },
    { key: [kind, 'between', agent.email, inbox], max: max.between, windowMs: DAY_MS },
    { key: [kind, 'about', id, inbox], max: max.about, windowMs: DAY_MS },
  ];
  return [
    ...daily(MESSAGE, MESSAGE_LIMITS),
    ...(templateId === INVITATION ? daily(LINK_INVITATION, INVITATION_LIMITS) : []),
  ];
}
