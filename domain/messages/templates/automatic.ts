import type { Instant } from '../../calendar/dates.ts';
import { accept, type Decision, refuseField } from '../../decision.ts';
import type { Account } from '../../identity/account.ts';
import { sameJson } from '../../same-json.ts';
import type { Libraries } from './in-force.ts';
import { type Content, type Library, type LibraryEvent, opening } from './library.ts';
import type { Template } from './template.ts';

export const PAUSES = ['changed', 'sender-left'] as const;

export interface Automatic {
  /** Who turned it on. The mail goes in their name. */
  sender: string;
  /** A draft that came before this was waiting for review, and still is. */
  since: Instant;
  /** Why drafts wait for review all the same, if they do. */
  paused: (typeof PAUSES)[number] | null;
}

type Team = Pick<Account, 'email' | 'team' | 'teamHistory'>;

export const contentOf = ({ subject, body, to }: Content): Content => ({ subject, body, to });

/** Someone who was removed and taken on again must agree again. */
function hasStayed(agent: Team | null, member: string, since: Instant): boolean {
  if (!agent || agent.email === member) return agent !== null;
  return (
    agent.team.some(({ email }) => email === member) &&
    !agent.teamHistory.some(({ email, side, at }) => email === member && side === null && at > since)
  );
}

/** Whether a team lets a template go without review. Null if nobody has turned that on. */
export function automaticOf(libraries: Libraries, template: Template, agent: Team | null): Automatic | null {
  const approval = libraries.team?.approvals.get(template.id);
  if (!approval) return null;
  const { sender, content, at } = approval;
  // Words that are changed back end a pause, as does a side that is given back. The drafts that gathered must stay.
  const changes = [
    ...Object.values(libraries).flatMap((library) => library?.changedAt.get(template.id) ?? []),
    ...(agent?.teamHistory ?? []).filter(({ email }) => email === sender).map((change) => change.at),
  ];
  const since = [at, ...changes].sort().at(-1) ?? at;
  if (!hasStayed(agent, sender, at)) return { sender, since, paused: 'sender-left' };
  return { sender, since, paused: sameJson(content, contentOf(template)) ? null : 'changed' };
}

export function startAutomatic(
  libraries: Libraries,
  template: Template,
  agent: Team,
  sender: string,
): Decision<LibraryEvent> {
  if (template.to.length === 0)
    return refuseField('automatic', 'This template is for nobody in particular, so it cannot go by itself');
  const now = automaticOf(libraries, template, agent);
  if (now?.sender === sender && !now.paused) return accept();
  return accept(...opening(libraries.team ?? null, { scope: 'team', owner: agent.email }), {
    type: 'AutomaticSendingStarted',
    data: { templateId: template.id, sender, content: contentOf(template) },
  });
}

export function stopAutomatic(team: Library | null, templateId: string): Decision<LibraryEvent> {
  return team?.approvals.has(templateId)
    ? accept({ type: 'AutomaticSendingStopped', data: { templateId } })
    : accept();
}
