import { accept, type Decision, refuse, refuseFields } from '../../decision.ts';
import { refuseStale } from '../../merge.ts';
import { sameJson } from '../../same-json.ts';
import { type Fault, faultsIn, fieldNamesIn } from '../merge/fill.ts';
import { INVITATION } from './built-in.ts';
import { type Library, type LibraryEvent, type LibraryName, opening } from './library.ts';
import type { Template } from './template.ts';

export const MAX_TEMPLATES = 100;

type Words = Pick<Template, 'id' | 'subject' | 'body'>;

const fieldsIn = (body: string): string[] => fieldNamesIn({ subject: '', body });

/** **Invite** sends its template unseen, on any contract and about no step. */
function faultsAsInvitation(template: Words): Fault[] {
  const faults = (['subject', 'body'] as const).flatMap((field) =>
    fieldsIn(template[field])
      .filter((name) => /^(?:step_|due\.)/.test(name))
      .map((name) => ({
        field,
        message: `The invitation is not about a step, so it cannot hold {{${name}}}`,
      })),
  );
  return fieldsIn(template.body).includes('link')
    ? faults
    : [{ field: 'body', message: 'The invitation must hold {{link}}' }, ...faults];
}

/** The first fault of the subject and of the body. */
export function faultsOfTemplate(template: Words): Partial<Record<Fault['field'], string>> {
  const faults = [...faultsIn(template), ...(template.id === INVITATION ? faultsAsInvitation(template) : [])];
  return Object.fromEntries(faults.toReversed().map(({ field, message }) => [field, message]));
}

/** `version` is the one that the edit began from, or null for a template that is new to this library. */
export function saveTemplate(
  library: Library | null,
  name: LibraryName,
  template: Template,
  version: number | null,
): Decision<LibraryEvent> {
  const faults = faultsOfTemplate(template);
  if (Object.keys(faults).length > 0) return refuseFields(faults);
  const saved = library?.templates.get(template.id);
  if (saved && sameJson(saved.template, template)) return accept();
  if (version !== (saved?.version ?? null))
    return refuseStale(
      `Someone else ${saved ? 'changed' : 'removed'} this template while you were editing it`,
      {
        yours: version,
        theirs: saved?.version,
      },
    );
  if (!saved && library && library.templates.size >= MAX_TEMPLATES)
    return refuse('invalid', `A ${name.scope} can have up to ${MAX_TEMPLATES} templates. Remove one first`);
  return accept(...opening(library, name), { type: 'TemplateSaved', data: { template } });
}

export function removeTemplate(
  library: Library | null,
  templateId: string,
  version: number,
): Decision<LibraryEvent> {
  const saved = library?.templates.get(templateId);
  if (!saved)
    return library?.changedAt.has(templateId) ? accept() : refuse('not-found', 'There is no such template');
  return version === saved.version
    ? accept({ type: 'TemplateRemoved', data: { templateId } })
    : refuseStale('Someone else has changed this template since you looked at it', {
        yours: version,
        theirs: saved.version,
      });
}
