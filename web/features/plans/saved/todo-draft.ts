import type { PlanTodo } from '#domain/plans/plan-todo.ts';
import { describeOffset } from '#domain/plans/plan-todo.ts';
import { mergeById, type ThreeLists } from '#web/shared/conflicts/merge-by-id.ts';
import type { Merged } from '#web/shared/conflicts/three-way-merge.ts';
import { daysOf } from '../calculator/typed-count.ts';
import { type StepDraft, titleOf } from '../step-editor/step-draft.ts';

/** A plan's to-do, as it is being typed. */
export interface TodoDraft extends Omit<PlanTodo, 'days'> {
  days: string;
  back: boolean;
}

export const draftOfTodo = ({ days, ...todo }: PlanTodo): TodoDraft => ({
  ...todo,
  days: String(Math.abs(days)),
  back: days < 0,
});

/** Days that are not a number are passed on, for the schema to refuse. */
export const toPlanTodo = ({ back, ...todo }: TodoDraft): PlanTodo => ({
  ...todo,
  days: daysOf({ days: todo.days, back }) ?? Number.NaN,
});

export function mergeTodos(
  lists: ThreeLists<TodoDraft>,
  tries: readonly TodoDraft[][],
  steps: readonly StepDraft[],
): Merged<TodoDraft[]> {
  return mergeById(lists, tries, {
    label: ({ title }) => `To-do “${title}”`,
    show(todo): string {
      const step = steps.find((each) => each.id === todo.step);
      const when = describeOffset(toPlanTodo(todo).days, step ? titleOf(step) : 'a removed step');
      return `${todo.title}, ${when}, for the ${todo.assignee}`;
    },
  });
}
