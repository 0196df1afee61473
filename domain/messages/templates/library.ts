import type { Aggregate, DomainEvent, Recorded } from '../../aggregate.ts';
import { emailOf } from '../../aggregate.ts';
import type { Instant } from '../../calendar/dates.ts';
import type { Template } from './template.ts';

/** Whose templates they are. Of those with one id, the first here is in force. */
export const LIBRARY_SCOPES = ['person', 'team', 'brokerage'] as const;
export type LibraryScope = (typeof LIBRARY_SCOPES)[number];

export interface LibraryName {
  scope: LibraryScope;
  /** The address of the person or of the team's agent, or the brokerage's id. */
  owner: string;
}

/** All of a template that decides what is sent, and to whom. */
export type Content = Pick<Template, 'subject' | 'body' | 'to'>;

export type LibraryEvent =
  /** A person, a team or a brokerage began to keep templates. */
  | DomainEvent<'LibraryOpened', LibraryName>
  /** A template was added or changed. */
  | DomainEvent<'TemplateSaved', { template: Template }>
  /** A template was removed. If it stood in for another, that one is back. */
  | DomainEvent<'TemplateRemoved', { templateId: string }>
  /** A member of the team let this content go out in their name without review. */
  | DomainEvent<'AutomaticSendingStarted', { templateId: string; sender: string; content: Content }>
  /** The template's drafts wait for review again. */
  | DomainEvent<'AutomaticSendingStopped', { templateId: string }>;

export interface SavedTemplate {
  template: Template;
  /** The library's version when this was saved, so that edits of other templates do not conflict with it. */
  version: number;
  savedBy: string | null;
}

export interface Approval {
  sender: string;
  content: Content;
  at: Instant;
}

export interface Library extends LibraryName {
  templates: ReadonlyMap<string, SavedTemplate>;
  /** When each template was last saved or removed. */
  changedAt: ReadonlyMap<string, Instant>;
  /** By template, which need not be of this library. Only a team has any. */
  approvals: ReadonlyMap<string, Approval>;
}

function without<Value>(map: ReadonlyMap<string, Value>, key: string): Map<string, Value> {
  const rest = new Map(map);
  rest.delete(key);
  return rest;
}

function evolve(
  library: Library | null,
  { type, data, version, actor, recordedAt: at }: Recorded<LibraryEvent>,
): Library {
  if (type === 'LibraryOpened')
    return { ...data, templates: new Map(), changedAt: new Map(), approvals: new Map() };
  if (!library) throw new Error(`A library cannot begin with ${type}.`);
  const { templates, changedAt, approvals } = library;
  switch (type) {
    case 'TemplateSaved': {
      const { template } = data;
      return {
        ...library,
        templates: new Map(templates).set(template.id, { template, version, savedBy: emailOf(actor) }),
        changedAt: new Map(changedAt).set(template.id, at),
      };
    }
    case 'TemplateRemoved':
      return {
        ...library,
        templates: without(templates, data.templateId),
        changedAt: new Map(changedAt).set(data.templateId, at),
      };
    case 'AutomaticSendingStarted': {
      const { templateId, sender, content } = data;
      return { ...library, approvals: new Map(approvals).set(templateId, { sender, content, at }) };
    }
    case 'AutomaticSendingStopped':
      return { ...library, approvals: without(approvals, data.templateId) };
    default:
      throw new Error(`This release does not know the library event ${type satisfies never}.`);
  }
}

export const libraryAggregate: Aggregate<Library | null, LibraryEvent> = {
  category: 'library',
  initial: null,
  evolve,
};

/** A library is opened by the first thing that happens in it. */
export const opening = (library: Library | null, { scope, owner }: LibraryName): LibraryEvent[] =>
  library ? [] : [{ type: 'LibraryOpened', data: { scope, owner } }];
