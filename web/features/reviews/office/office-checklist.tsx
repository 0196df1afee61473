import { Button, TextInput } from '@mantine/core';
import { IconPencil, IconPlus, IconTrash } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import type { OfficeChecklistReply } from '#command-api/reviews/schemas.ts';
import { SUGGESTED_CHECKLIST } from '#domain/brokerages/suggested-checklist.ts';
import {
  type ChecklistRule,
  DUE_STEPS,
  type OfficeChecklist as Stored,
} from '#domain/contracts/checklist/rule.ts';
import { toRule, toRuleRecord } from '#domain/reviews/office-commands.ts';
import { sameJson } from '#domain/same-json.ts';
import { failureOf } from '#web/shared/api/failure.ts';
import { newId } from '#web/shared/api/idempotency.ts';
import { mergeById } from '#web/shared/conflicts/merge-by-id.ts';
import { type Outcome, useMergingSave } from '#web/shared/conflicts/use-merging-save.tsx';
import { count } from '#web/shared/contract/wording.ts';
import { FormBar } from '#web/shared/ui/form.tsx';
import { IconButton } from '#web/shared/ui/icon-button.tsx';
import { Panel } from '#web/shared/ui/panel.tsx';
import { LoadFailure, Loading } from '#web/shared/ui/states.tsx';
import { UnsavedGuard } from '#web/shared/ui/unsaved-guard.tsx';
import { useLazyOfficeChecklistQuery, useOfficeChecklistQuery, useSaveChecklistMutation } from '../api.ts';
import classes from './office.module.css';
import { RuleDialog } from './rule-dialog.tsx';
import { describeRule } from './rule-wording.ts';

const NO_REASON = {
  status: 400,
  message: 'Give a reason. It goes into the history of each open file',
  fields: {},
};
const WORDING = {
  label: ({ name }: ChecklistRule) => name,
  show: (rule: ChecklistRule) => `${rule.name} · ${describeRule(rule)}`,
};

const storedOf = ({ version, items }: OfficeChecklistReply): Stored => ({
  version,
  rules: items.map(toRule),
});

const placeOf = ({ dueStep }: ChecklistRule): number =>
  dueStep ? DUE_STEPS.indexOf(dueStep) : DUE_STEPS.length;

function blankRule(): ChecklistRule {
  return { id: newId(), name: '', states: [], sides: [], financings: [], hoa: null, dueStep: null };
}

function Editor({ opened }: { opened: Stored }): ReactNode {
  const [base, setBase] = useState(opened);
  const [untouched] = useState(opened.version > 0 ? opened.rules : SUGGESTED_CHECKLIST);
  const [rules, setRules] = useState(untouched);
  const [reason, setReason] = useState('');
  const [editing, edit] = useState<ChecklistRule>();
  const [store, { isSuccess }] = useSaveChecklistMutation();
  const [load] = useLazyOfficeChecklistQuery();

  const saving = useMergingSave<Stored, ChecklistRule[]>({
    async send({ version }, draft, keyed): Promise<Outcome> {
      if (version > 0 && !reason.trim()) return NO_REASON;
      const { data, error } = await store(keyed({ items: draft.map(toRuleRecord), version, reason }));
      if (!data) return error;
      setBase({ version: data.version, rules: draft });
      return void setReason('');
    },
    async load(): Promise<Stored | undefined> {
      const { data, isSuccess: isLoaded } = await load();
      return isLoaded ? storedOf(data) : undefined;
    },
    merge: (from, draft, latest, tries) =>
      mergeById([from.version > 0 ? from.rules : SUGGESTED_CHECKLIST, draft, latest.rules], tries, WORDING),
    adopt(latest, draft): void {
      setBase(latest);
      setRules(draft);
    },
  });

  function put(rule: ChecklistRule): void {
    const isNew = !rules.some(({ id }) => id === rule.id);
    const changed = isNew ? [...rules, rule] : rules.map((each) => (each.id === rule.id ? rule : each));
    setRules(changed.toSorted((one, other) => placeOf(one) - placeOf(other)));
    edit(undefined);
  }

  const isFirst = base.version === 0;
  const isChanged = !sameJson(rules, isFirst ? untouched : base.rules);
  return (
    <>
      <Panel title="Required Documents" aside={count(rules.length, 'item')} flush>
        <p className={classes.lead}>
          {isFirst &&
            'This is a suggestion, and is not in force until you save it. It is no legal list: check it against your state’s rules. '}
          A change reaches open files at once. Files that have closed or were cancelled keep their list.
        </p>
        <ul className={classes.rules}>
          {rules.map((rule) => (
            <li key={rule.id}>
              <p>
                <strong>{rule.name}</strong> {describeRule(rule)}
              </p>
              <IconButton icon={IconPencil} label={`Change ${rule.name}`} onClick={() => edit(rule)} />
              <IconButton
                icon={IconTrash}
                label={`Remove ${rule.name}`}
                onClick={() => setRules(rules.filter((each) => each !== rule))}
              />
            </li>
          ))}
        </ul>
        <div className={classes.foot}>
          <Button
            variant="default"
            leftSection={<IconPlus size={16} aria-hidden />}
            onClick={() => edit(blankRule())}
          >
            Add a document
          </Button>
        </div>
      </Panel>
      {isChanged || isFirst ? (
        <FormBar error={saving.problem} status="Not saved yet">
          {!isFirst && (
            <TextInput
              className={classes.reason}
              aria-label="Reason for the change"
              placeholder="Reason for the change"
              value={reason}
              onChange={(event) => setReason(event.currentTarget.value)}
            />
          )}
          <Button loading={saving.isSaving} onClick={() => saving.save(base, rules)}>
            Save checklist
          </Button>
        </FormBar>
      ) : (
        isSuccess && <FormBar status="Saved. Open files follow it now.">{null}</FormBar>
      )}
      <UnsavedGuard unsaved={isChanged} />
      {editing && <RuleDialog rule={editing} onDone={put} onClose={() => edit(undefined)} />}
      {saving.dialog}
    </>
  );
}

export function OfficeChecklist(): ReactNode {
  const { data, error, refetch, isFetching } = useOfficeChecklistQuery(undefined, {
    refetchOnMountOrArgChange: true,
  });
  if (data) return <Editor opened={storedOf(data)} />;
  return error && !isFetching ? (
    <LoadFailure message={failureOf(error).message} retry={refetch} />
  ) : (
    <Loading />
  );
}
