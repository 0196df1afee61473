import { Button, FileButton } from '@mantine/core';
import { IconShieldCheck } from '@tabler/icons-react';
import { type ReactNode, useRef, useState } from 'react';
import { MAX_SEAL_BYTES, SEAL_TOO_LARGE } from '#domain/audit/seals/seal.ts';
import { failureOf } from '#web/shared/api/failure.ts';
import { FileDrop } from '#web/shared/files/file-drop.tsx';
import { Notice } from '#web/shared/ui/notice.tsx';
import { Panel } from '#web/shared/ui/panel.tsx';
import { useCheckSealMutation } from './api.ts';
import { CheckResult } from './check-result.tsx';
import classes from './seals.module.css';

function WhatItProves(): ReactNode {
  return (
    <details className={classes.proof}>
      <summary>What this proves</summary>
      <p>
        A seal that you kept in your own inbox shows whether the history up to that day was changed
        afterwards, even by someone who can rewrite the database. It does not show that what people entered
        was true, or that anything dated after the seal is genuine.
      </p>
      <p>
        This page asks the server. If you doubt the server itself, give the seal and an export of the office
        to someone who can run <code>closing-countdown verify</code> on their own computer.
      </p>
    </details>
  );
}

export function CheckPanel(): ReactNode {
  const [check, { data, error, isLoading, reset }] = useCheckSealMutation();
  const [refusal, setRefusal] = useState<string>();
  const forgetChoice = useRef<() => void>(null);

  function take([file, ...others]: File[]): void {
    // Or choosing the same file again would do nothing.
    forgetChoice.current?.();
    if (!file) return;
    reset();
    if (others.length > 0) setRefusal('Please drop one seal at a time.');
    else if (file.size > MAX_SEAL_BYTES) setRefusal(SEAL_TOO_LARGE);
    else {
      setRefusal(undefined);
      void check(file);
    }
  }

  const problem = refusal ?? (error && failureOf(error).message);
  return (
    <Panel title="Check a Seal">
      <FileDrop isOpen={!isLoading} describe={() => 'Drop a seal to check it'} onDrop={take} />
      <div className={classes.drop}>
        <IconShieldCheck size={32} stroke={1.5} aria-hidden />
        <p>Drop a seal from your e-mail here, to see whether the history has been changed since.</p>
        <FileButton
          resetRef={forgetChoice}
          onChange={(file) => take(file ? [file] : [])}
          inputProps={{ 'aria-label': 'Seal file' }}
        >
          {(props) => (
            <Button {...props} loading={isLoading}>
              Choose a seal
            </Button>
          )}
        </FileButton>
      </div>
      {problem && <Notice kind="error">{problem}</Notice>}
      {data && <CheckResult {...data} />}
      <WhatItProves />
    </Panel>
  );
}
