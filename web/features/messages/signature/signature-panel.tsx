import { Button, Textarea } from '@mantine/core';
import { type ReactNode, type SubmitEvent, useState } from 'react';
import { describeWriteFailure, failureOf } from '#web/shared/api/failure.ts';
import { Notice } from '#web/shared/ui/notice.tsx';
import { Panel } from '#web/shared/ui/panel.tsx';
import { LoadFailure, Loading } from '#web/shared/ui/states.tsx';
import { UnsavedGuard } from '#web/shared/ui/unsaved-guard.tsx';
import { type Signature, useChangeSignatureMutation, useSignatureQuery } from './api.ts';
import classes from './signature.module.css';

function SignatureForm({ saved }: { saved: Signature }): ReactNode {
  const [typed, setTyped] = useState(saved.signature ?? '');
  const [change, { error, isLoading, isSuccess, reset }] = useChangeSignatureMutation();
  function save(event: SubmitEvent): void {
    event.preventDefault();
    change({ signature: typed });
  }
  return (
    <form className={classes.form} noValidate onSubmit={save}>
      <Textarea
        label="Your signature"
        description="Plain text. Left empty, it is your name, brokerage and phone."
        classNames={{ input: classes.text }}
        placeholder={saved.default}
        error={error && describeWriteFailure(failureOf(error))}
        value={typed}
        onChange={(event) => {
          setTyped(event.currentTarget.value);
          reset();
        }}
      />
      {isSuccess && <Notice kind="success">Your signature is saved.</Notice>}
      <Button type="submit" variant="default" loading={isLoading}>
        Save signature
      </Button>
      <UnsavedGuard unsaved={!isSuccess && typed.trim() !== (saved.signature ?? '')} />
    </form>
  );
}

export function SignatureEditor(): ReactNode {
  const { data, error, refetch } = useSignatureQuery();
  if (data) return <SignatureForm saved={data} />;
  return error ? <LoadFailure message={failureOf(error).message} retry={refetch} /> : <Loading />;
}

export function SignaturePanel(): ReactNode {
  return (
    <Panel title="Signature" aside="At the end of your messages">
      <SignatureEditor />
    </Panel>
  );
}
