import { useState } from 'react';
import type { Task } from '#command-api/tasks/schemas.ts';
import type { ContractEdit } from '#domain/contract/input.ts';
import { useEditContractMutation } from '../contracts/api.ts';
import { failureOf } from '../server/failure.ts';
import { newId } from '../server/idempotency.ts';
import { keyOf } from './agenda.ts';

/** A step to complete, with the edit that does it and the steps as they must be put back to undo it. */
export interface Completion {
  task: Task;
  edit: Omit<ContractEdit, 'contract_id'>;
  undo: NonNullable<ContractEdit['steps']>;
}

export interface Completing {
  /** Completes those that start no clock at once, and asks about each of the others in turn. */
  complete(tasks: Task[]): void;
  /** The task whose day is being asked. */
  asking: Task | undefined;
  answer(completion: Completion): Promise<void>;
  skip(): void;
  /** What the latest action completed. */
  done: Completion[];
  undo(): void;
  /** The keys of the tasks that are being saved. */
  saving: string[];
  problem: string | undefined;
}

const plainly = (task: Task): Completion => ({
  task,
  edit: { steps: [{ step_id: task.step_id, status: 'Completed' }] },
  undo: [{ step_id: task.step_id, status: task.status }],
});

export function useCompletion(): Completing {
  const [editContract] = useEditContractMutation();
  const [questions, setQuestions] = useState<Task[]>([]);
  const [done, setDone] = useState<Completion[]>([]);
  const [saving, setSaving] = useState<string[]>([]);
  const [problem, setProblem] = useState<string>();

  /** Gives the contract's new version, or nothing if it was refused. */
  async function save(task: Task, edit: Completion['edit']): Promise<number | undefined> {
    setSaving((keys) => [...keys, keyOf(task)]);
    const { data, error } = await editContract({
      key: newId(),
      body: { contract_id: task.contract_id, ...edit },
    });
    setSaving((keys) => keys.filter((key) => key !== keyOf(task)));
    if (error) setProblem(`${task.title}, ${task.address}: ${failureOf(error).message}`);
    return data?.version;
  }

  async function carryOut(completion: Completion): Promise<void> {
    const version = await save(completion.task, completion.edit);
    // The undo begins from this version, so that it cannot overwrite what someone changes meanwhile.
    if (version) setDone((all) => [...all, { ...completion, edit: { version } }]);
  }

  const skip = (): void => setQuestions((tasks) => tasks.slice(1));

  return {
    async complete(tasks): Promise<void> {
      setDone([]);
      setProblem(undefined);
      for (const task of tasks) if (!task.starts_clock) await carryOut(plainly(task));
      const asked = tasks.filter((task) => task.starts_clock);
      if (asked.length > 0) setQuestions(asked);
    },
    asking: questions[0],
    answer: (completion) => carryOut(completion).then(skip),
    skip,
    done,
    async undo(): Promise<void> {
      setDone([]);
      setProblem(undefined);
      // Latest first. Two steps of one contract can have moved the same date, so each begins where the last ended.
      const versions = new Map<string, number | undefined>();
      for (const { task, edit, undo } of done.toReversed()) {
        versions.set(
          task.contract_id,
          await save(task, { version: versions.get(task.contract_id) ?? edit.version, steps: undo }),
        );
      }
    },
    saving,
    problem,
  };
}
