import { Button, Checkbox, TextInput } from '@mantine/core';
import { type ReactNode, type SubmitEvent, useState } from 'react';
import { useNavigate } from 'react-router-dom';
import { contentOf } from '#domain/messages/templates/automatic.ts';
import { INVITATION } from '#domain/messages/templates/built-in.ts';
import type { TemplateFields } from '#domain/messages/templates/input.ts';
import type { LibraryScope } from '#domain/messages/templates/library.ts';
import { ADDRESSEE_LABELS, ADDRESSEES } from '#domain/messages/templates/template.ts';
import { sameJson } from '#domain/same-json.ts';
import { type Failure, failureOf } from '#web/shared/api/failure.ts';
import type { WithKey } from '#web/shared/api/idempotency.ts';
import { type Outcome, useMergingSave } from '#web/shared/conflicts/use-merging-save.tsx';
import { Form, FormBar } from '#web/shared/ui/form.tsx';
import { Notice } from '#web/shared/ui/notice.tsx';
import { Page } from '#web/shared/ui/page.tsx';
import { Panel } from '#web/shared/ui/panel.tsx';
import { AFTER_SAVING, UnsavedGuard } from '#web/shared/ui/unsaved-guard.tsx';
import { CHECK_THE_FIELDS } from '#web/shared/ui/use-field.ts';
import { useFocusOnError } from '#web/shared/ui/use-focus-on-error.ts';
import { TextFields } from '../text-fields.tsx';
import { type ListedTemplate, useLazyTemplatesQuery, useSaveTemplateMutation } from './api.ts';
import { OwnerField } from './owner-field.tsx';
import { backToList, templatePath } from './paths.ts';
import { type Shelf, teamsVersionOf } from './shelf.ts';
import { errorsIn, fieldsOf, mergeTemplates } from './template-draft.ts';
import { TemplatePreview } from './template-preview.tsx';
import classes from './templates.module.css';
import { usePlanSteps } from './use-plan-steps.ts';

/** What an edit begins from. `version` is null while the library does not have it. */
export type Base = TemplateFields &
  Pick<ListedTemplate, 'template_id' | 'version'> &
  Partial<Pick<ListedTemplate, 'saved_by'>>;

export interface FormStart {
  title: string;
  base: Base;
  /** Where it can be saved, and which of those is chosen at first. */
  scopes: readonly LibraryScope[];
  scope: LibraryScope;
}

const REMOVED: Failure = {
  status: 409,
  message:
    'Someone removed this template while you were editing it. Save again to bring it back with your changes.',
  fields: {},
};

/** Whether saving to this library would change what the team sends without review. */
function wouldPause(shelf: Shelf, base: Base, scope: LibraryScope, draft: TemplateFields): boolean {
  const used = teamsVersionOf(shelf, base);
  if (!used?.automatic || used.automatic.paused || scope === 'person') return false;
  return (scope === 'team' || used.scope !== 'team') && !sameJson(contentOf(used), contentOf(draft));
}

export function TemplateForm({ shelf, start }: { shelf: Shelf; start: FormStart }): ReactNode {
  const navigate = useNavigate();
  const [saveTemplate] = useSaveTemplateMutation();
  const [loadTemplates] = useLazyTemplatesQuery();
  const [base, setBase] = useState(start.base);
  const [draft, setDraft] = useState(fieldsOf(base));
  const [scope, setScope] = useState(start.scope);
  const [attempts, setAttempts] = useState(0);
  const steps = usePlanSteps(shelf.agentEmail);
  useFocusOnError(attempts);

  const { template_id } = base;
  const agent_email = shelf.agentEmail;
  const isInvitation = template_id === INVITATION;
  const errors = attempts > 0 ? errorsIn(template_id, draft) : {};
  const unsaved = !sameJson(draft, fieldsOf(base));
  const type = (changes: Partial<TemplateFields>): void => setDraft((before) => ({ ...before, ...changes }));
  const reload = (): ReturnType<typeof loadTemplates> => loadTemplates({ agent_email, replaced: 'too' });

  async function send(from: Base, typed: TemplateFields, keyed: WithKey): Promise<Outcome> {
    if (Object.keys(errorsIn(template_id, typed)).length > 0) return undefined;
    const { error } = await saveTemplate(
      keyed({ ...typed, scope, agent_email, template_id, version: from.version }),
    );
    if (!error) {
      await reload();
      await navigate(templatePath(shelf, { scope, template_id }), AFTER_SAVING);
    }
    if (failureOf(error).body?.conflicts?.[0]?.theirs !== null) return error;
    setBase({ ...from, version: null });
    return REMOVED;
  }

  const saving = useMergingSave<Base, TemplateFields>({
    send,
    async load(): Promise<Base | undefined> {
      const { data, isSuccess } = await reload();
      return isSuccess
        ? data.Items.find((each) => each.template_id === template_id && each.scope === scope)
        : undefined;
    },
    merge: mergeTemplates,
    adopt(latest, merged): void {
      setBase(latest);
      setDraft(merged);
    },
    savedBy: ({ saved_by }) => saved_by?.name ?? saved_by?.email,
  });

  function save(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    setAttempts(attempts + 1);
    return saving.save(base, draft);
  }

  return (
    <Page title={start.title} back={backToList(shelf)}>
      <Form onSubmit={save}>
        <div className={classes.columns}>
          <Panel title="Text">
            <TextInput
              label="Template Name"
              autoComplete="off"
              error={errors.name}
              value={draft.name}
              onChange={(event) => type({ name: event.currentTarget.value })}
            />
            {!isInvitation && (
              <Checkbox.Group
                label="To"
                description="A draft goes to these people. In a message that you write, you can change them."
                value={draft.to}
                onChange={(chosen) => type({ to: ADDRESSEES.filter((each) => chosen.includes(each)) })}
              >
                <div className={classes.addressees}>
                  {ADDRESSEES.map((each) => (
                    <Checkbox key={each} value={each} label={ADDRESSEE_LABELS[each]} />
                  ))}
                </div>
              </Checkbox.Group>
            )}
            <TextFields
              subject={draft.subject}
              body={draft.body}
              errors={errors}
              steps={isInvitation ? [] : steps}
              onChange={type}
            />
            {start.base.version === null && base.version === null && (
              <OwnerField shelf={shelf} scopes={start.scopes} value={scope} onChange={setScope} />
            )}
            {wouldPause(shelf, base, scope, draft) && (
              <Notice kind="warning">
                The team sends this template without review. Saving pauses that, until someone reads the new
                version and resumes it.
              </Notice>
            )}
          </Panel>
          <TemplatePreview content={draft} agentEmail={agent_email} />
        </div>
        <FormBar
          error={Object.keys(errors).length > 0 ? CHECK_THE_FIELDS : saving.problem}
          status={unsaved || base.version === null ? 'Not saved yet' : 'No changes'}
        >
          <Button type="submit" loading={saving.isSaving}>
            Save Template
          </Button>
        </FormBar>
      </Form>
      {saving.dialog}
      <UnsavedGuard unsaved={unsaved} />
    </Page>
  );
}
