import type { ReactNode } from 'react';
import { Notice } from '#web/shared/ui/notice.tsx';
import { LoadFailure, Loading } from '#web/shared/ui/states.tsx';
import { Preview } from '../preview/preview.tsx';
import classes from './compose.module.css';
import type { LivePreview } from './use-previews.ts';

export function PreviewPane({ live, hasReaders }: { live: LivePreview; hasReaders: boolean }): ReactNode {
  const { preview, problem, retry } = live;
  function content(): ReactNode {
    if (!hasReaders)
      return <p className={classes.waiting}>Choose whom to write to, and see it as they will.</p>;
    if (problem) return <LoadFailure message={`There is no preview. ${problem}`} retry={retry} />;
    return preview ? <Preview preview={preview} quiet /> : <Loading />;
  }
  return (
    <div className={classes.previewPane}>
      {hasReaders && preview?.caution && <Notice kind="warning">{preview.caution}.</Notice>}
      {content()}
    </div>
  );
}
