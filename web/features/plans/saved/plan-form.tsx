import { Button, Textarea, TextInput } from '@mantine/core';
import { type ReactNode, type SubmitEvent, useState } from 'react';
import { useNavigate } from 'react-router-dom';
import { STATES } from '#domain/places/states.ts';
import { sameJson } from '#domain/same-json.ts';
import { type Failure, failureOf } from '#web/shared/api/failure.ts';
import { newId, type WithKey } from '#web/shared/api/idempotency.ts';
import { type Outcome, useMergingSave } from '#web/shared/conflicts/use-merging-save.tsx';
import { useLazyPlansQuery } from '#web/shared/contract/plans-api.ts';
import { useLoggedIn } from '#web/shared/session/session.ts';
import { Choice } from '#web/shared/ui/choice.tsx';
import { FieldRow, Form, FormBar } from '#web/shared/ui/form.tsx';
import { Page } from '#web/shared/ui/page.tsx';
import { Panel } from '#web/shared/ui/panel.tsx';
import { AFTER_SAVING, UnsavedGuard } from '#web/shared/ui/unsaved-guard.tsx';
import { CHECK_THE_FIELDS } from '#web/shared/ui/use-field.ts';
import { useFocusOnError } from '#web/shared/ui/use-focus-on-error.ts';
import { type ListedPlan, useSavePlanMutation } from '../api.ts';
import { whileTyping } from '../step-editor/field-errors.ts';
import { StepEditor } from '../step-editor/step-editor.tsx';
import type { OfferedTemplate } from './message-draft.ts';
import { MessageEditor } from './message-editor.tsx';
import { checkPlan, draftOfPlan, mergePlans, type PlanDraft } from './plan-draft.ts';
import { PLANS } from './plans-gate.tsx';
import { TodoEditor } from './todo-editor.tsx';

const STATE_OPTIONS = [
  { value: '', label: 'Every state' },
  ...STATES.map(({ code, name }) => ({ value: code, label: name })),
];

const RETIRED: Failure = {
  status: 409,
  message: 'Someone retired this plan while you were editing it. Save again to keep yours as a new plan.',
  fields: {},
};

interface PlanFormProps {
  plan: ListedPlan;
  agentEmail: string;
  /** Saves a new plan, and leaves this one as it is. */
  copy: boolean;
  templates: readonly OfferedTemplate[];
}

const asNew = (plan: ListedPlan): ListedPlan => ({ ...plan, id: newId(), version: null });

export function PlanForm({ plan, agentEmail, copy, templates }: PlanFormProps): ReactNode {
  const navigate = useNavigate();
  const [savePlan] = useSavePlanMutation();
  const [loadPlans] = useLazyPlansQuery();
  const [base, setBase] = useState(() => (copy ? asNew({ ...plan, name: `Copy of ${plan.name}` }) : plan));
  const [draft, setDraft] = useState(() => draftOfPlan(base));
  // A copy of an agent's plan starts with that agent, since its steps may speak of their clients.
  const { email } = useLoggedIn();
  const [owner, setOwner] = useState(plan.owner ?? email);
  const [attempts, setAttempts] = useState(0);
  useFocusOnError(attempts);

  const checked = checkPlan(draft);
  const fieldErrors = attempts > 0 ? checked.fieldErrors : whileTyping(checked.fieldErrors);
  const unsaved = !sameJson(draft, draftOfPlan(base));
  const type = (changes: Partial<PlanDraft>): void => setDraft({ ...draft, ...changes });

  async function send(from: ListedPlan, typed: PlanDraft, keyed: WithKey): Promise<Outcome> {
    const { input } = checkPlan(typed);
    if (!input) return undefined;
    const { error } = await savePlan(
      keyed({
        ...input,
        plan_id: from.id,
        agent_email: agentEmail === email ? email : owner,
        version: from.version ?? undefined,
      }),
    );
    if (!error) await navigate(PLANS.to, AFTER_SAVING);
    if (failureOf(error).status !== 404) return error;
    setBase(asNew(from));
    return RETIRED;
  }

  const saving = useMergingSave({
    send,
    async load(): Promise<ListedPlan | undefined> {
      const { data, isSuccess } = await loadPlans(agentEmail);
      return isSuccess ? data.Items.find(({ id }) => id === base.id) : undefined;
    },
    merge: (from, typed, latest, tries) =>
      mergePlans(draftOfPlan(from), typed, draftOfPlan(latest), tries, templates),
    adopt(latest, merged): void {
      setBase(latest);
      setDraft(merged);
    },
  });

  function save(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    setAttempts(attempts + 1);
    return saving.save(base, draft);
  }

  return (
    <Page
      title={copy ? 'New Plan' : 'Edit Plan'}
      lead="It is for new contracts. Existing ones keep their steps."
      back={PLANS}
    >
      <Form onSubmit={save}>
        <Panel title="About This Plan">
          <FieldRow>
            <TextInput
              label="Plan Name"
              autoComplete="off"
              error={fieldErrors.name}
              value={draft.name}
              onChange={(event) => type({ name: event.currentTarget.value })}
            />
            <Choice
              label="Offered In"
              data={STATE_OPTIONS}
              value={draft.state}
              onChange={(state) => type({ state })}
            />
            {base.version === null && agentEmail !== email && (
              <Choice
                label="Offered To"
                data={[
                  { value: email, label: 'Me, for all of my agents' },
                  { value: agentEmail, label: `The team of ${agentEmail}` },
                ]}
                value={owner}
                onChange={setOwner}
              />
            )}
          </FieldRow>
          <Textarea
            label="Basis (optional)"
            description="Where its days come from. Your team reads this when choosing a plan."
            error={fieldErrors.basis}
            value={draft.basis}
            onChange={(event) => type({ basis: event.currentTarget.value })}
          />
        </Panel>
        <StepEditor
          of="plan"
          steps={draft.steps}
          fieldErrors={fieldErrors}
          onChange={(steps) => type({ steps })}
        />
        <TodoEditor
          todos={draft.todos}
          steps={draft.steps}
          fieldErrors={fieldErrors}
          onChange={(todos) => type({ todos })}
        />
        <MessageEditor
          messages={draft.messages}
          steps={draft.steps}
          templates={templates.filter(({ scope }) => scope !== 'person' || owner === email)}
          fieldErrors={fieldErrors}
          onChange={(messages) => type({ messages })}
        />
        <FormBar
          error={attempts > 0 && !checked.input ? CHECK_THE_FIELDS : saving.problem}
          status={unsaved || base.version === null ? 'Not saved yet' : 'No changes'}
        >
          <Button type="submit" loading={saving.isSaving}>
            Save Plan
          </Button>
        </FormBar>
      </Form>
      {saving.dialog}
      <UnsavedGuard unsaved={unsaved} />
    </Page>
  );
}
