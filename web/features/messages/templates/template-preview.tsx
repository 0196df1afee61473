import { useDebouncedValue } from '@mantine/hooks';
import { skipToken } from '@reduxjs/toolkit/query';
import { type ReactNode, useState } from 'react';
import type { ContractRecord } from '#domain/contracts/record.ts';
import { messageInput, THE_AGENT } from '#domain/messages/input.ts';
import { fieldNamesIn } from '#domain/messages/merge/fill.ts';
import type { Content } from '#domain/messages/templates/library.ts';
import { isTheirClient, peopleFor } from '#domain/messages/templates/template.ts';
import { formatStreet } from '#domain/places/address.ts';
import { failureOf } from '#web/shared/api/failure.ts';
import { useContractQuery, useContractsInfiniteQuery } from '#web/shared/contract/api.ts';
import { Choice } from '#web/shared/ui/choice.tsx';
import { FieldRow } from '#web/shared/ui/form.tsx';
import { Panel } from '#web/shared/ui/panel.tsx';
import { LoadFailure, Loading } from '#web/shared/ui/states.tsx';
import { useMessagePreviewQuery } from '../api.ts';
import { Preview } from '../preview/preview.tsx';
import classes from './templates.module.css';

const TYPING_PAUSE_MS = 300;

const isAboutStep = (content: Content): boolean =>
  content.to.includes('responsible') || fieldNamesIn(content).some((name) => name.startsWith('step_'));

/** Someone to show it for, where the template names nobody who is on the contract. */
const standIn = (contract: ContractRecord): string =>
  contract.people.find(({ role }) => role !== 'txn_coordinator' && !isTheirClient(contract, role))
    ?.person_id ?? THE_AGENT;

function OnContract({ content, contract }: { content: Content; contract: ContractRecord }): ReactNode {
  const [stepId, setStepId] = useState<string>();
  const [subject] = useDebouncedValue(content.subject, TYPING_PAUSE_MS);
  const [body] = useDebouncedValue(content.body, TYPING_PAUSE_MS);
  const { contract_id, steps } = contract;
  const step = isAboutStep(content)
    ? (steps.find(({ step_id }) => step_id === stepId) ??
      steps.find(({ status }) => status === 'Not Started' || status === 'In-progress') ??
      steps[0])
    : undefined;
  const named = peopleFor(content, contract, step);
  const person_ids = named.length > 0 ? named : [standIn(contract)];
  const message = messageInput.safeParse({
    contract_id,
    person_ids,
    subject,
    body,
    step_id: step?.step_id,
  }).data;
  const { data, error, refetch } = useMessagePreviewQuery(message ?? skipToken);

  function letter(): ReactNode {
    if (!message)
      return <p className={classes.remark}>Write a subject and a message to see them filled in.</p>;
    if (error) return <LoadFailure message={failureOf(error).message} retry={refetch} />;
    return data ? <Preview preview={data} /> : <Loading />;
  }

  return (
    <>
      {step && (
        <Choice
          label="About the step"
          data={steps.map(({ step_id, title }) => ({ value: step_id, label: title }))}
          value={step.step_id}
          onChange={setStepId}
        />
      )}
      {named.length === 0 && content.to.length > 0 && (
        <p className={classes.remark}>
          Nobody whom it is for is on this contract, so it is shown for someone else.
        </p>
      )}
      {letter()}
    </>
  );
}

/** A template filled in for one of the agent's open contracts. */
export function TemplatePreview({
  content,
  agentEmail,
}: {
  content: Content;
  agentEmail: string;
}): ReactNode {
  const [chosen, choose] = useState<string>();
  const list = useContractsInfiniteQuery({ role: 'team', agent: agentEmail, status: 'Pending' });
  const contracts = list.currentData?.pages.flatMap(({ Items }) => Items);
  const id = (contracts?.find(({ contract_id }) => contract_id === chosen) ?? contracts?.[0])?.contract_id;
  const opened = useContractQuery(id ?? skipToken);
  const failed = [list, opened].find(({ isError }) => isError);

  function shown(): ReactNode {
    if (failed) return <LoadFailure message={failureOf(failed.error).message} retry={failed.refetch} />;
    if (contracts?.length === 0)
      return (
        <p className={classes.remark}>Once there is an open contract, you will see this filled in for it.</p>
      );
    return opened.currentData ? (
      <OnContract key={id} content={content} contract={opened.currentData} />
    ) : (
      <Loading />
    );
  }

  return (
    <Panel title="Preview" aside="Nothing is sent">
      {contracts && id && (
        <FieldRow>
          <Choice
            label="On the contract"
            data={contracts.map((each) => ({ value: each.contract_id, label: formatStreet(each) }))}
            value={id}
            onChange={choose}
          />
        </FieldRow>
      )}
      {shown()}
    </Panel>
  );
}
