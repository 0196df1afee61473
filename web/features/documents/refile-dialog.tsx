import { type ReactNode, useState } from 'react';
import type { ContractRecord } from '#domain/contracts/record.ts';
import type { DocumentRecord } from '#domain/documents/record.ts';
import type { Audience } from '#domain/plans/plan.ts';
import { type Merged, mergeFields, within } from '#web/shared/conflicts/three-way-merge.ts';
import { type Outcome, useMergingSave } from '#web/shared/conflicts/use-merging-save.tsx';
import type { Sharing } from '#web/shared/contract/audience-field.tsx';
import { useLazyDocumentsQuery } from '#web/shared/contract/documents-api.ts';
import { audienceLabel } from '#web/shared/contract/plan-wording.ts';
import type { Option } from '#web/shared/ui/choice.tsx';
import { FormDialog } from '#web/shared/ui/form-dialog.tsx';
import { useRefileDocumentMutation } from './api.ts';
import classes from './documents.module.css';
import {
  isAt,
  type Place,
  type Placement,
  PlacementFields,
  placesOf,
  useItemOptions,
} from './placement-fields.tsx';

interface RefileDialogProps {
  contract: ContractRecord;
  sharing: Sharing;
  document: DocumentRecord;
  onClose(): void;
}

interface Parts {
  audience: Audience;
  item_id: string | null;
  place: Place;
}

/** A document belongs to a step or to an amendment, never both, so the two ids are merged as one field. */
function mergePlacement(
  contract: ContractRecord,
  items: Option<string>[],
  ...[base, yours, theirs, tries]: [Placement, Placement, Placement, readonly Placement[]]
): Merged<Placement> {
  const split = ({ audience, step_id, amendment_id, item_id = null }: Placement): Parts => ({
    audience,
    item_id,
    place: { step_id, amendment_id },
  });
  const join = ({ place, ...rest }: Parts): Placement => ({ ...rest, ...place });
  const { draft, conflicts } = mergeFields(
    { audience: 'Who sees it', place: 'What it belongs to', item_id: 'Checklist item' },
    { base: split(base), yours: split(yours), theirs: split(theirs), tries: tries.map(split) },
    ({ audience, place, item_id }, field) =>
      ({
        audience: audienceLabel(audience, contract.side),
        place: placesOf(contract).find((each) => isAt(each, place))?.label ?? 'Another step',
        item_id: items.find(({ value }) => value === item_id)?.label ?? 'None',
      })[field],
  );
  return {
    draft: join(draft),
    conflicts: conflicts.map((conflict) =>
      within(conflict, (placement: Placement, change) => join(change(split(placement)))),
    ),
  };
}

const placementOf = ({
  audience,
  step_id,
  amendment_id,
  item_id = null,
}: Placement): Required<Placement> => ({
  audience,
  step_id,
  amendment_id,
  item_id,
});

export function RefileDialog({ contract, sharing, document, onClose }: RefileDialogProps): ReactNode {
  const [{ contract_id }, { document_id }] = [contract, document];
  const [base, setBase] = useState<Placement>(document);
  const [placement, setPlacement] = useState<Placement>(document);
  const items = useItemOptions(contract);
  const [refile] = useRefileDocumentMutation();
  const [loadDocuments] = useLazyDocumentsQuery();

  const saving = useMergingSave<Placement, Placement>({
    async send(from, draft, keyed): Promise<Outcome> {
      const { error } = await refile(
        keyed({ contract_id, document_id, ...placementOf(draft), was: { ...placementOf(from) } }),
      );
      return error ?? void onClose();
    },
    async load(): Promise<Placement | undefined> {
      const { data, isSuccess } = await loadDocuments(contract_id);
      return isSuccess ? data.Items.find((each) => each.document_id === document_id) : undefined;
    },
    merge: (...versions) => mergePlacement(contract, items, ...versions),
    adopt(latest, draft): void {
      setBase(latest);
      setPlacement(draft);
    },
  });

  return (
    <>
      <FormDialog
        title="Share or move"
        onClose={onClose}
        button="Save"
        busy={saving.isSaving}
        problem={saving.problem}
        onSubmit={() => saving.save(base, placement)}
      >
        <p className={classes.words}>{document.name}</p>
        <PlacementFields contract={contract} sharing={sharing} value={placement} onChange={setPlacement} />
      </FormDialog>
      {saving.dialog}
    </>
  );
}
