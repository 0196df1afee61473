import { useSelector } from 'react-redux';
import { useBeforeUnload } from 'react-router-dom';
import { selectIsSaving } from '#web/shared/contract/completion/finishing.ts';

/** Has the browser ask before a reload, or closing the tab, while a row that looks done is still being saved. */
export function useSavingGuard(): void {
  const isSaving = useSelector(selectIsSaving);
  useBeforeUnload((event) => {
    if (isSaving) event.preventDefault();
  });
}
