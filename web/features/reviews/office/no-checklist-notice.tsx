import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { Notice } from '#web/shared/ui/notice.tsx';
import { useOfficeChecklistQuery } from '../api.ts';

export function NoChecklistNotice(): ReactNode {
  if (useOfficeChecklistQuery().currentData?.version !== 0) return null;
  return (
    <Notice kind="warning">
      Your office has no checklist yet, so nothing says which documents a file needs.{' '}
      <Link to="/brokerage/checklist">Start from the suggested one</Link>
    </Notice>
  );
}
