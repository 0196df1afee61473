import { Button } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { type ReactNode, type SubmitEvent, useState } from 'react';
import { describeFiles } from '#domain/audit/export/office-export.ts';
import type { Period } from '#domain/reports/figures.ts';
import { failureOf } from '#web/shared/api/failure.ts';
import { useSignerQuery } from '#web/shared/api/signer.ts';
import { DateInput } from '#web/shared/ui/date-input.tsx';
import { Notice } from '#web/shared/ui/notice.tsx';
import { Panel } from '#web/shared/ui/panel.tsx';
import { useExportLinkMutation } from './api.ts';
import classes from './export-panel.module.css';
import { PastExports } from './past-exports.tsx';

export function ExportPanel({ nameOf }: { nameOf(email: string): string }): ReactNode {
  const [period, setPeriod] = useState<Period>({});
  const [askForLink, { isLoading, isSuccess, originalArgs: asked, error }] = useExportLinkMutation();
  const fingerprint = useSignerQuery().data?.fingerprint;

  async function download(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const { data } = await askForLink(period);
    // The browser follows the link itself, and so writes the zip to disk as it arrives.
    if (data) Object.assign(document.createElement('a'), { href: data.url, download: '' }).click();
  }

  const dateField = (name: keyof Period, label: string): ReactNode => (
    <DateInput
      label={label}
      value={period[name] ?? ''}
      onChange={(event) => setPeriod({ ...period, [name]: event.currentTarget.value || undefined })}
    />
  );

  return (
    <Panel title="Export for an Auditor">
      <p>
        One signed zip with the transaction log, and each file's checklist, history and documents. Give dates
        to get only the files that were open at any time between them.
      </p>
      {/* The browser's own validation stops a half-typed date, which would otherwise count as none. */}
      <form className={classes.form} onSubmit={download}>
        {dateField('from', 'From (optional)')}
        {dateField('to', 'To (optional)')}
        <Button type="submit" leftSection={<IconDownload size={16} aria-hidden />} loading={isLoading}>
          Download zip
        </Button>
      </form>
      {error && <Notice kind="error">{failureOf(error).message}</Notice>}
      {isSuccess && asked && (
        <Notice kind="info">
          Your browser is downloading {describeFiles(asked)}. You can leave this page. The README in the zip
          tells the auditor how to check it.
        </Notice>
      )}
      {fingerprint && (
        <p className={classes.fingerprint}>
          Give the auditor the fingerprint of the signing key, apart from the zip: <code>{fingerprint}</code>
        </p>
      )}
      <PastExports isDownloading={isSuccess} nameOf={nameOf} />
    </Panel>
  );
}
