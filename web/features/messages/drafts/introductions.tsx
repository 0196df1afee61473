import { Button } from '@mantine/core';
import { IconUserPlus, IconUsers } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import type { ContractRecord } from '#domain/contracts/record.ts';
import { tabPath } from '#web/shared/contract/paths.ts';
import { Choice } from '#web/shared/ui/choice.tsx';
import { Empty, LoadFailure, Loading } from '#web/shared/ui/states.tsx';
import { calledOf } from '../preview/problems.ts';
import { useTemplatesQuery } from '../templates/api.ts';
import { useContractDrafts } from './api.ts';
import { BatchList } from './batch-list.tsx';
import type { RowWording } from './batch-row.tsx';
import type { Draft } from './draft.ts';
import classes from './drafts.module.css';
import { type Row, useBatch } from './use-batch.ts';

function wordingOf({ readers: [reader] }: Draft): RowWording {
  if (!reader) return { title: '', detail: '' };
  return {
    title: calledOf(reader),
    detail: [reader.label, reader.name && reader.email].filter(Boolean).join(' · '),
  };
}

const EDITED = 'edited words';

/** Everyone on a contract, each with the template for their role. */
export function Introductions({ contract }: { contract: ContractRecord }): ReactNode {
  const { drafts, problem, retry } = useContractDrafts(contract, 'introduction');
  const templates = useTemplatesQuery({ contract_id: contract.contract_id }).data?.Items ?? [];
  const batch = useBatch(drafts ?? []);
  if (!drafts) return problem ? <LoadFailure message={problem} retry={retry} /> : <Loading />;
  if (contract.contract_status !== 'Pending')
    return (
      <Empty icon={IconUsers} title="This contract has ended">
        You can still write to its people under Messages.
      </Empty>
    );
  if (drafts.length === 0)
    return (
      <Empty
        icon={IconUserPlus}
        title="Nobody to introduce yet"
        action={
          <Button component={Link} to={tabPath(contract, 'people')}>
            Add people
          </Button>
        }
      >
        Add your clients, the other agent, the lender and the title company. Each then gets their dates and a
        link of their own.
      </Empty>
    );

  function templateChoice(row: Row): ReactNode {
    const { draft, words } = row;
    const offered = templates.length > 0 ? templates : [{ ...draft, name: draft.template_name }];
    const chosen = offered.find(
      ({ subject, body, template_id }) =>
        template_id === words.template_id && subject === words.subject && body === words.body,
    );
    return (
      <Choice
        className={classes.template}
        size="xs"
        aria-label={`Template for ${wordingOf(draft).title}`}
        data={[
          ...(chosen ? [] : [{ value: EDITED, label: 'Your own words' }]),
          ...offered.map(({ template_id, name }) => ({ value: template_id, label: name })),
        ]}
        value={chosen?.template_id ?? EDITED}
        disabled={batch.progress?.isRunning ?? false}
        onChange={(id) => {
          const template = offered.find(({ template_id }) => template_id === id);
          if (template) batch.choose([row], { words: template, failure: undefined });
        }}
      />
    );
  }

  return (
    <BatchList
      label="Introductions"
      batch={batch}
      rows={batch.rows}
      wordingOf={wordingOf}
      controlsOf={templateChoice}
    />
  );
}
