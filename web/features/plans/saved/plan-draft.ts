import { refuseSteps } from '#domain/plans/check-steps.ts';
import { type PlanInput, planInput } from '#domain/plans/input.ts';
import type { Plan } from '#domain/plans/plan.ts';
import { messagesOf, onSteps, refuseMessages } from '#domain/plans/plan-message.ts';
import { refuseTodos } from '#domain/plans/plan-todo.ts';
import { type Merged, mergeFields, within } from '#web/shared/conflicts/three-way-merge.ts';
import { type FieldErrors, fieldErrorsIn, fieldErrorsOf } from '../step-editor/field-errors.ts';
import { mergeSteps } from '../step-editor/merge-steps.ts';
import { draftOfPlanStep, type StepDraft, toPlanStep } from '../step-editor/step-draft.ts';
import {
  draftOfMessage,
  type MessageDraft,
  mergeMessages,
  type OfferedTemplate,
  toPlanMessage,
} from './message-draft.ts';
import { draftOfTodo, mergeTodos, type TodoDraft, toPlanTodo } from './todo-draft.ts';

export interface PlanDraft {
  name: string;
  /** Blank for any state. */
  state: string;
  basis: string;
  steps: StepDraft[];
  todos: TodoDraft[];
  messages: MessageDraft[];
}

export const draftOfPlan = ({ name, state, basis, steps, todos = [], messages }: Plan): PlanDraft => ({
  name,
  state: state ?? '',
  basis,
  steps: steps.map(draftOfPlanStep),
  todos: todos.map(draftOfTodo),
  messages: messagesOf({ messages, steps }).map(draftOfMessage),
});

/** Validates the draft with the same code as the server. Returns `input` only if there are no errors. */
export function checkPlan(draft: PlanDraft): { fieldErrors: FieldErrors; input?: PlanInput | undefined } {
  const steps = draft.steps.map(toPlanStep);
  const todos = draft.todos.map(toPlanTodo);
  const messages = onSteps(draft.messages, steps).map(toPlanMessage);
  const { data, error } = planInput.safeParse({
    ...draft,
    state: draft.state || null,
    steps,
    todos,
    messages,
  });
  const refused = refuseSteps(steps) ?? refuseTodos(todos, steps) ?? refuseMessages(messages, steps);
  if (refused) return { fieldErrors: { ...fieldErrorsIn(error), ...fieldErrorsOf(refused) } };
  return { fieldErrors: fieldErrorsIn(error), input: data };
}

export function mergePlans(
  base: PlanDraft,
  mine: PlanDraft,
  theirs: PlanDraft,
  tries: readonly PlanDraft[] = [],
  templates: readonly OfferedTemplate[] = [],
): Merged<PlanDraft> {
  const heading = mergeFields(
    { name: 'Plan Name', state: 'Offered In', basis: 'Basis' },
    { base, yours: mine, theirs, tries },
  );
  const steps = mergeSteps(
    base.steps,
    mine.steps,
    theirs.steps,
    [],
    tries.map((tried) => tried.steps),
  );
  const todos = mergeTodos(
    [base.todos, mine.todos, theirs.todos],
    tries.map((tried) => tried.todos),
    steps.draft,
  );
  const messages = mergeMessages(
    [base.messages, mine.messages, theirs.messages],
    tries.map((tried) => tried.messages),
    steps.draft,
    templates,
  );
  return {
    draft: { ...heading.draft, steps: steps.draft, todos: todos.draft, messages: messages.draft },
    conflicts: [
      ...heading.conflicts,
      ...steps.conflicts.map((conflict) =>
        within(conflict, (draft: PlanDraft, change) => ({ ...draft, steps: change(draft.steps) })),
      ),
      ...todos.conflicts.map((conflict) =>
        within(conflict, (draft: PlanDraft, change) => ({ ...draft, todos: change(draft.todos) })),
      ),
      ...messages.conflicts.map((conflict) =>
        within(conflict, (draft: PlanDraft, change) => ({ ...draft, messages: change(draft.messages) })),
      ),
    ],
  };
}
