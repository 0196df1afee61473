import { useState } from 'react';
import type { Task } from '#command-api/tasks/schemas.ts';
import type { ContractEdit } from '#domain/contract/input.ts';
import { useEditContractMutation } from '../contracts/api.ts';
import { type Failure, failureOf } from '../server/failure.ts';
import { newId } from '../server/idempotency.ts';
import { keyOf } from './agenda.ts';

export type OpenStep = Omit<Task, 'overdue'>;

/** A step to complete, with the edit that does it and the steps as they must be put back to undo it. */
export interface Completion {
  task: OpenStep;
  edit: Omit<ContractEdit, 'contract_id'>;
  undo: NonNullable<ContractEdit['steps']>;
}

export interface Completing {
  /** Completes those that start no clock at once, and asks about each of the others in turn. */
  complete(tasks: OpenStep[]): void;
  /** The task whose day is being asked. */
  asking: OpenStep | undefined;
  /** After a failure the question stays. */
  answer(completion: Completion): Promise<Failure | undefined>;
  skip(): void;
  /** What the latest action completed. */
  done: Completion[];
  undo(): void;
  /** The keys of the tasks that are being saved. */
  saving: string[];
  problem: string | undefined;
}

const plainly = (task: OpenStep): Completion => ({
  task,
  edit: { steps: [{ step_id: task.step_id, status: 'Completed' }] },
  undo: [{ step_id: task.step_id, status: task.status }],
});

export function useCompletion(): Completing {
  const [editContract] = useEditContractMutation();
  const [questions, setQuestions] = useState<OpenStep[]>([]);
  const [done, setDone] = useState<Completion[]>([]);
  const [saving, setSaving] = useState<string[]>([]);
  const [problems, setProblems] = useState<string[]>([]);

  /** Gives the contract's new version, or the failure. */
  async function save(
    task: OpenStep,
    edit: Completion['edit'],
  ): Promise<{ version?: number; failure?: Failure }> {
    setSaving((keys) => [...keys, keyOf(task)]);
    const { data, error } = await editContract({
      key: newId(),
      body: { contract_id: task.contract_id, ...edit },
    });
    setSaving((keys) => keys.filter((key) => key !== keyOf(task)));
    return data ? { version: data.version } : { failure: failureOf(error) };
  }

  function report(task: OpenStep, failure: Failure | undefined): void {
    if (failure) setProblems((all) => [...all, `${task.title}, ${task.address}: ${failure.message}`]);
  }

  async function carryOut(completion: Completion): Promise<Failure | undefined> {
    const { version, failure } = await save(completion.task, completion.edit);
    // The undo begins from this version, so that it cannot overwrite what someone changes meanwhile.
    if (version) setDone((all) => [...all, { ...completion, edit: { version } }]);
    return failure;
  }

  const skip = (): void => setQuestions((tasks) => tasks.slice(1));

  return {
    async complete(tasks): Promise<void> {
      setDone([]);
      setProblems([]);
      for (const task of tasks) if (!task.starts_clock) report(task, await carryOut(plainly(task)));
      const asked = tasks.filter((task) => task.starts_clock);
      if (asked.length > 0) setQuestions(asked);
    },
    asking: questions[0],
    async answer(completion): Promise<Failure | undefined> {
      const failure = await carryOut(completion);
      if (!failure) skip();
      return failure;
    },
    skip,
    done,
    async undo(): Promise<void> {
      setDone([]);
      setProblems([]);
      // Latest first. Two steps of one contract can have moved the same date, so each begins where the last ended.
      const versions = new Map<string, number | undefined>();
      for (const { task, edit, undo } of done.toReversed()) {
        const from = versions.get(task.contract_id) ?? edit.version;
        const { version, failure } = await save(task, { version: from, steps: undo });
        if (version) versions.set(task.contract_id, version);
        report(task, failure);
        // Unlike a refusal, a lost connection is worth another try.
        if (failure && (failure.status === 0 || failure.status >= 500))
          setDone((all) => [{ task, edit: { version: from }, undo }, ...all]);
      }
    },
    saving,
    problem: problems.join(' ') || undefined,
  };
}
