import { useState } from 'react';
import { flushSync } from 'react-dom';
import type { Task } from '#command-api/daily-work/schemas.ts';
import { wasDueBeforeEntry } from '#domain/contracts/completion-day.ts';
import type { ContractEdit, StepStatusInput } from '#domain/contracts/input.ts';
import type { ContractRecord, StepRecord } from '#domain/contracts/record.ts';
import { isDone, UNKNOWN_DAY } from '#domain/contracts/step.ts';
import { type Failure, failureOf } from '#web/shared/api/failure.ts';
import { newId } from '#web/shared/api/idempotency.ts';
import { useEditContractMutation, useLazyContractQuery, useUpdateStepStatusMutation } from '../api.ts';
import { describeUndoFailure } from './undo-failure.ts';
import { useLatestAction } from './use-latest-action.ts';

export const keyOf = (task: Pick<Task, 'contract_id' | 'step_id'>): string =>
  `${task.contract_id} ${task.step_id}`;

export type OpenStep = Omit<
  Task,
  'overdue' | 'starts_clock' | 'contact' | 'snoozed_until' | 'coordinator_email'
>;

/** A step to complete, with the edit that does it and the steps as they must be put back to undo it. */
export interface Completion {
  task: OpenStep;
  edit: Omit<ContractEdit, 'contract_id'>;
  undo: NonNullable<ContractEdit['steps']>;
}

export interface Completing {
  /**
   * Asks in turn about each one whose day matters, and completes the others at once. `onSettled` hears how each of
   * those ended, and then a failure is its to show.
   */
  complete(
    tasks: OpenStep[],
    onSettled?: (task: OpenStep, problem: string | undefined) => void,
  ): Promise<void>;
  /** The task whose day is being asked. */
  asking: OpenStep | undefined;
  /** After a failure the question stays. */
  answer(completion: Completion): Promise<Failure | undefined>;
  skip(): void;
  /** What the latest action completed. */
  done: Completion[];
  /** Waits for the latest action, if that is still being saved. */
  undo(): Promise<void>;
  /** The keys of the tasks that are being saved. */
  saving: string[];
  problem: string | undefined;
}

function plainly(task: OpenStep, contract: ContractRecord, step: StepRecord): Completion {
  const { step_id, status } = step;
  const day = wasDueBeforeEntry(step, contract) &&
    step.role !== 'acceptance' && { completed_on: UNKNOWN_DAY };
  return {
    task,
    edit: { version: contract.version, steps: [{ step_id, status: 'Completed', ...day }] },
    undo: [{ step_id, status }],
  };
}

/** Undefined when other steps change too: those must be saved together, as one edit. */
function asStatusUpdate({
  version,
  steps = [],
}: Completion['edit']): Omit<StepStatusInput, 'contract_id'> | undefined {
  const [{ step_id, status, completed_on } = {}] = steps;
  if (steps.length > 1 || !step_id || !status) return undefined;
  return { version, step_id, status, completed_on };
}

const problemOf = (task: OpenStep, failure: Failure | undefined): string | undefined =>
  failure && `${task.title}, ${task.address}: ${failure.message}`;

export function useCompletion(): Completing {
  const [editContract] = useEditContractMutation();
  const [updateStepStatus] = useUpdateStepStatusMutation();
  const [loadContract] = useLazyContractQuery();
  const [questions, setQuestions] = useState<OpenStep[]>([]);
  const action = useLatestAction<Completion>();
  const [saving, setSaving] = useState<string[]>([]);
  const [problems, setProblems] = useState<string[]>([]);

  /** Gives the contract's new version, or the failure. */
  async function save(
    task: OpenStep,
    edit: Completion['edit'],
  ): Promise<{ version?: number; failure?: Failure }> {
    setSaving((keys) => [...keys, keyOf(task)]);
    const { contract_id } = task;
    const update = asStatusUpdate(edit);
    const { data, error } = await (update
      ? updateStepStatus({ key: newId(), body: { contract_id, ...update } })
      : editContract({ key: newId(), body: { contract_id, ...edit } }));
    setSaving((keys) => keys.filter((key) => key !== keyOf(task)));
    return data ? { version: data.version } : { failure: failureOf(error) };
  }

  function report(_task: OpenStep, problem: string | undefined): void {
    if (problem) setProblems((all) => [...all, problem]);
  }

  async function carryOut(completion: Completion, add: typeof action.add): Promise<Failure | undefined> {
    const { version, failure } = await save(completion.task, completion.edit);
    // The undo begins from this version, so that it cannot overwrite what someone changes meanwhile.
    if (version) add({ ...completion, edit: { version } });
    return failure;
  }

  /** The row may be older than the step, so the edit and its undo begin from what is stored. */
  async function completePlainly(task: OpenStep, add: typeof action.add): Promise<Failure | undefined> {
    setSaving((keys) => [...keys, keyOf(task)]);
    const { data, error, isSuccess } = await loadContract(task.contract_id);
    setSaving((keys) => keys.filter((key) => key !== keyOf(task)));
    if (!isSuccess) return failureOf(error);
    const step = data.steps.find(({ step_id }) => step_id === task.step_id);
    if (step && !isDone(step)) return carryOut(plainly(task, data, step), add);
    const message = step
      ? `It is already marked ${step.status}, and was left so.`
      : 'This step has been removed.';
    return { status: 409, message, fields: {} };
  }

  const skip = (): void => setQuestions((tasks) => tasks.slice(1));

  return {
    complete: (tasks, onSettled = report) =>
      action.start(async (add) => {
        setProblems([]);
        for (const task of tasks)
          if (!task.asks_day) onSettled(task, problemOf(task, await completePlainly(task, add)));
        const asked = tasks.filter((task) => task.asks_day);
        if (asked.length > 0) setQuestions(asked);
      }),
    asking: questions[0],
    async answer(completion): Promise<Failure | undefined> {
      const failure = await carryOut(completion, action.add);
      // At once, so that the dialog gives the focus back while the step's row is still there to pass it on.
      if (!failure) flushSync(skip);
      return failure;
    },
    skip,
    done: action.changes,
    undo: () =>
      action.start(async (add, earlier) => {
        setProblems([]);
        const left: Completion[] = [];
        // Latest first, since two steps of one contract can have moved the same date.
        for (const completion of (await earlier).toReversed()) {
          const { task, edit, undo } = completion;
          const { failure } = await save(task, { version: edit.version, steps: undo });
          report(task, problemOf(task, failure && { ...failure, message: describeUndoFailure(failure) }));
          // Unlike a refusal, a lost connection is worth another try.
          if (failure && (failure.status === 0 || failure.status >= 500)) left.unshift(completion);
        }
        for (const completion of left) add(completion);
      }),
    saving,
    problem: problems.join(' ') || undefined,
  };
}
