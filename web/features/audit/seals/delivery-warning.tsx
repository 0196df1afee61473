import type { ReactNode } from 'react';
import { useMailStatusQuery } from '#web/shared/mail/status.ts';
import { Notice } from '#web/shared/ui/notice.tsx';
import { useDailySealQuery } from './api.ts';

/** A seal that never leaves the server protects nobody. */
export function DeliveryWarning(): ReactNode {
  const isOff = useDailySealQuery().data?.server_seals_daily === false;
  const isLocal = useMailStatusQuery().data?.delivery === 'files';
  if (!isOff && !isLocal) return null;
  return (
    <Notice kind="warning">
      {isOff ? 'This server makes no daily seals' : 'This server sends no e-mail'}, so none will reach your
      inbox. Download a seal from time to time, and keep it.
    </Notice>
  );
}
