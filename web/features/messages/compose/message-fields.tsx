import type { ReactNode } from 'react';
import type { MessagePreview } from '#command-api/messages/written/schemas.ts';
import type { ContractRecord } from '#domain/contracts/record.ts';
import type { Problem } from '#domain/messages/render.ts';
import { type PreviewReader, problemsWith } from '../preview/problems.ts';
import type { ListedTemplate } from '../templates/api.ts';
import { TextFields } from '../text-fields.tsx';
import { DocumentsField } from './documents-field.tsx';
import { FieldProblems } from './field-problems.tsx';
import { ReadersField } from './readers-field.tsx';
import { TemplateField } from './template-field.tsx';
import type { Refusal } from './use-sending.ts';
import type { Writing } from './use-unsent.ts';

interface MessageFieldsProps {
  contract: ContractRecord;
  templates: readonly ListedTemplate[];
  writing: Writing;
  roster: readonly PreviewReader[];
  preview: MessagePreview | undefined;
  refusal: Refusal | undefined;
}

export function MessageFields({
  contract,
  templates,
  writing,
  roster,
  preview,
  refusal,
}: MessageFieldsProps): ReactNode {
  const { change } = writing;
  const { person_ids, subject, body, document_ids } = writing.unsent.message;

  function problemsOf(field: Problem['field']): string[] {
    const [foreseen, refused] = [problemsWith(preview, field), refusal?.fields[field]];
    return refused && !foreseen.includes(refused) ? [refused, ...foreseen] : foreseen;
  }
  const errorOf = (field: Problem['field']): ReactNode =>
    problemsOf(field).length > 0 && <FieldProblems problems={problemsOf(field)} />;

  return (
    <>
      <TemplateField writing={writing} templates={templates} steps={contract.steps} />
      <ReadersField
        contract={contract}
        roster={roster}
        value={person_ids}
        error={refusal?.fields.person_ids}
        onChange={(ids) => change({ person_ids: ids }, { hasOwnReaders: ids.length > 0 })}
      />
      <TextFields
        subject={subject}
        body={body}
        steps={contract.steps}
        errors={{ subject: errorOf('subject'), body: errorOf('body') }}
        onChange={(text) => change(text)}
      />
      <DocumentsField
        contract={contract}
        value={document_ids}
        problems={problemsOf('document_ids')}
        onChange={(ids) => change({ document_ids: ids })}
      />
    </>
  );
}
