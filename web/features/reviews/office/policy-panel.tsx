import { Button, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { Policy } from '#command-api/reviews/schemas.ts';
import { POLICY_LABELS } from '#domain/reviews/input.ts';
import { failureOf } from '#web/shared/api/failure.ts';
import { mergeFields } from '#web/shared/conflicts/three-way-merge.ts';
import { type Outcome, useMergingSave } from '#web/shared/conflicts/use-merging-save.tsx';
import { count } from '#web/shared/contract/wording.ts';
import { FormDialog } from '#web/shared/ui/form-dialog.tsx';
import { LoadFailure } from '#web/shared/ui/states.tsx';
import { useLazyPolicyQuery, usePolicyQuery, useSavePolicyMutation } from '../api.ts';
import classes from './office.module.css';

type Typed = Record<keyof Policy, string>;

const typedOf = ({ review_days, keep_years }: Policy): Typed => ({
  review_days: String(review_days),
  keep_years: String(keep_years),
});

const HINTS: Typed = {
  review_days: 'In business days, from when a document comes in. Some states set it by law.',
  keep_years: 'After the deal closes or is cancelled. It applies to past files too, and deletes nothing.',
};

function PolicyDialog({ opened, onClose }: { opened: Policy; onClose(): void }): ReactNode {
  const [base, setBase] = useState(opened);
  const [draft, setDraft] = useState(typedOf(opened));
  const [store] = useSavePolicyMutation();
  const [load] = useLazyPolicyQuery();
  const saving = useMergingSave<Policy, Typed>({
    async send(was, typed, keyed): Promise<Outcome> {
      const { error } = await store(
        keyed({ review_days: Number(typed.review_days), keep_years: Number(typed.keep_years), was }),
      );
      if (error) return error;
      await load();
      return void onClose();
    },
    async load(): Promise<Policy | undefined> {
      const { data, isSuccess } = await load();
      return isSuccess ? data : undefined;
    },
    merge: (from, yours, latest, tries) =>
      mergeFields(POLICY_LABELS, { base: typedOf(from), yours, theirs: typedOf(latest), tries }),
    adopt(latest, merged): void {
      setBase(latest);
      setDraft(merged);
    },
  });
  return (
    <>
      <FormDialog
        title="The office's periods"
        button="Save"
        busy={saving.isSaving}
        problem={saving.problem}
        onSubmit={() => saving.save(base, draft)}
        onClose={onClose}
      >
        {(['review_days', 'keep_years'] as const).map((field) => (
          <TextInput
            key={field}
            label={POLICY_LABELS[field]}
            description={HINTS[field]}
            inputMode="numeric"
            value={draft[field]}
            onChange={(event) => setDraft({ ...draft, [field]: event.currentTarget.value })}
          />
        ))}
      </FormDialog>
      {saving.dialog}
    </>
  );
}

export function PolicyPanel(): ReactNode {
  const { data: policy, error, refetch } = usePolicyQuery();
  const [isOpen, setOpen] = useState(false);
  if (!policy) return error && <LoadFailure message={failureOf(error).message} retry={refetch} />;
  return (
    <section className={classes.policy} aria-label="The office's periods">
      <p>
        A broker reviews each document within <strong>{count(policy.review_days, 'business day')}</strong>. A
        file is kept for <strong>{count(policy.keep_years, 'year')}</strong> after it closes or is cancelled.
      </p>
      <Button variant="default" onClick={() => setOpen(true)}>
        Change the periods
      </Button>
      {isOpen && <PolicyDialog opened={policy} onClose={() => setOpen(false)} />}
    </section>
  );
}
