import { useState } from 'react';
import { type UseFormReturn, useForm } from 'react-hook-form';
import { useNavigate } from 'react-router-dom';
import type { ContractRecord } from '#domain/contract/record.ts';
import { AFTER_SAVING } from '#web/ui/unsaved-guard.tsx';
import { useEditContractMutation, useLazyContractQuery } from '../contracts/api.ts';
import { detailsPath } from '../contracts/paths.ts';
import { describeWriteFailure, failureOf } from '../server/failure.ts';
import { useIdempotency } from '../server/idempotency.ts';
import { editRequest } from './edit-request.ts';
import { CHECK_THE_FIELDS } from './use-field.ts';
import { type Choices, type Clash, clashesOf, rebase, type Values, valuesOf } from './values.ts';

export interface Conflict {
  latest: ContractRecord;
  clashes: Clash[];
}

export interface Editor {
  /** The version that the typing is measured against. Only a conflict moves it on. */
  base: ContractRecord;
  form: UseFormReturn<Values>;
  choices: Choices;
  choose(stepId: string, moves: boolean): void;
  problem: string | undefined;
  conflict: Conflict | undefined;
  save(): Promise<void>;
  settleConflict(conflict: Conflict, yielded: string[]): Promise<void>;
  dismissConflict(): void;
}

/** The state behind both edit screens, which show different parts of one form. */
export function useEditor(contract: ContractRecord): Editor {
  const navigate = useNavigate();
  const keyed = useIdempotency();
  const [editContract] = useEditContractMutation();
  const [loadContract] = useLazyContractQuery();
  const [base, setBase] = useState(contract);
  const [choices, setChoices] = useState<Choices>({});
  const [failure, setFailure] = useState<string>();
  const [conflict, setConflict] = useState<Conflict>();

  const form = useForm<Values>({
    defaultValues: valuesOf(contract),
    resolver: (values) => {
      const errors = Object.entries(editRequest(base, values, choices).errors);
      if (errors.length === 0) return { values, errors: {} };
      return {
        values: {},
        errors: Object.fromEntries(errors.map(([key, message]) => [key, { type: 'invalid', message }])),
      };
    },
  });

  function moveOnTo(from: ContractRecord, latest: ContractRecord, yielded: string[]): void {
    form.reset(rebase(from, form.getValues(), latest, yielded));
    setBase(latest);
  }

  async function send(from: ContractRecord): Promise<void> {
    setFailure(undefined);
    const values = form.getValues();
    const { body, errors, keyOf } = editRequest(from, values, choices);
    if (!body) return setFailure(Object.values(errors)[0]);
    const { error } = await editContract(keyed(body));
    if (!error) return navigate(detailsPath(from), AFTER_SAVING);

    const refusal = failureOf(error);
    if (refusal.status === 409) {
      const { data: latest, isSuccess } = await loadContract(from.contract_id);
      if (isSuccess) {
        const clashes = clashesOf(from, values, latest);
        if (clashes.length > 0) return setConflict({ latest, clashes });
        // The clash was over a date that was only offered. The offers are made afresh, to be looked at again.
        moveOnTo(from, latest, []);
      }
    } else {
      for (const [path, message] of Object.entries(refusal.fields)) form.setError(keyOf(path), { message });
    }
    setFailure(describeWriteFailure(refusal));
  }

  return {
    base,
    form,
    choices,
    choose: (stepId, moves) => setChoices({ ...choices, [stepId]: moves }),
    problem: failure ?? (Object.keys(form.formState.errors).length > 0 ? CHECK_THE_FIELDS : undefined),
    conflict,
    save: form.handleSubmit(
      () => send(base),
      () => setFailure(undefined),
    ),
    settleConflict: ({ latest }, yielded) => {
      setConflict(undefined);
      moveOnTo(base, latest, yielded);
      return form.handleSubmit(() => send(latest))();
    },
    dismissConflict: () => setConflict(undefined),
  };
}
