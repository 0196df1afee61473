import type { ReactNode } from 'react';
import { ITEM_STATE_LABELS, isSettled } from '#domain/contracts/checklist/checklist.ts';
import { useChecklistQuery } from '#web/shared/contract/checklist-api.ts';
import { Notice } from '#web/shared/ui/notice.tsx';

/** What a broker should know before signing off a file. */
export function OpenPoints({ contract_id }: { contract_id: string }): ReactNode {
  const { Items = [], other_documents = [] } = useChecklistQuery({ contract_id }).currentData ?? {};
  const points = [
    ...[...Items.flatMap(({ documents }) => documents), ...other_documents].flatMap(({ name, conflicts }) =>
      conflicts.length > 0 ? `${name} differs from the file` : [],
    ),
    ...[...Items, ...other_documents].flatMap(({ name, state }) =>
      state === 'replaced' || isSettled({ state })
        ? []
        : `${name} is ${ITEM_STATE_LABELS[state].toLowerCase()}`,
    ),
  ];
  return points.length > 0 && <Notice kind="warning">Still open: {points.join('; ')}.</Notice>;
}
