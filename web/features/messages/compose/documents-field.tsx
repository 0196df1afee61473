import { Checkbox } from '@mantine/core';
import { IconPaperclip } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { formatSize } from '#domain/contracts/document.ts';
import type { ContractRecord } from '#domain/contracts/record.ts';
import { MAX_ATTACHMENTS } from '#domain/messages/input.ts';
import { failureOf } from '#web/shared/api/failure.ts';
import { useDocumentsQuery } from '#web/shared/contract/documents-api.ts';
import { audienceLabel } from '#web/shared/contract/plan-wording.ts';
import { QuietButton } from '#web/shared/ui/quiet-button.tsx';
import { LoadFailure } from '#web/shared/ui/states.tsx';
import classes from './compose.module.css';
import { FieldProblems } from './field-problems.tsx';

interface DocumentsFieldProps {
  contract: ContractRecord;
  value: readonly string[];
  problems: readonly string[];
  onChange(documentIds: string[]): void;
}

export function DocumentsField({ contract, value, problems, onChange }: DocumentsFieldProps): ReactNode {
  const { data, error, refetch } = useDocumentsQuery(contract.contract_id, {
    refetchOnMountOrArgChange: true,
  });
  const [isOpen, setOpen] = useState(value.length > 0);
  // One that is withdrawn meanwhile stays in the list until it is unticked.
  const documents = data?.Items.filter(({ current, document_id }) => current || value.includes(document_id));
  if (!isOpen)
    return (
      <QuietButton icon={IconPaperclip} className={classes.opener} onClick={() => setOpen(true)}>
        Attach documents
      </QuietButton>
    );
  return (
    <fieldset className={classes.group}>
      <legend>Documents to attach</legend>
      {error && !data && <LoadFailure message={failureOf(error).message} retry={refetch} />}
      {documents?.length === 0 && (
        <p className={classes.hint}>This contract has no documents yet. Add them under Documents.</p>
      )}
      {documents?.map(({ document_id: id, name, current, audience }, index) => (
        <Checkbox
          key={id}
          size="xs"
          className={classes.document}
          label={name}
          description={
            current ? `${formatSize(current.size)} · ${audienceLabel(audience, contract.side)}` : 'Withdrawn'
          }
          autoFocus={index === 0 && value.length === 0}
          checked={value.includes(id)}
          disabled={value.length >= MAX_ATTACHMENTS && !value.includes(id)}
          onChange={({ currentTarget }) =>
            onChange(currentTarget.checked ? [...value, id] : value.filter((each) => each !== id))
          }
        />
      ))}
      {value.length >= MAX_ATTACHMENTS && (
        <p className={classes.hint}>A message can have at most {MAX_ATTACHMENTS} documents.</p>
      )}
      <FieldProblems problems={problems} />
    </fieldset>
  );
}
