import { IconAlertCircle } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import type { MessagePreview } from '#command-api/messages/written/schemas.ts';
import { Notice } from '#web/shared/ui/notice.tsx';
import { Letter } from './letter.tsx';
import classes from './preview.module.css';
import { calledOf, problemsFor } from './problems.ts';

interface PreviewProps {
  preview: MessagePreview;
  /** Leaves out the problems, for a form that names them beside its fields. */
  quiet?: boolean;
}

/** A message as its readers will see it, one at a time. */
export function Preview({ preview, quiet }: PreviewProps): ReactNode {
  const [chosen, choose] = useState<string>();
  const { readers } = preview;
  const reader = readers.find(({ person_id }) => person_id === chosen) ?? readers[0];
  const problems = reader ? problemsFor(preview, reader) : preview.problems.map(({ message }) => message);
  return (
    <div className={classes.preview}>
      {readers.length > 1 && (
        <fieldset className={classes.readers} aria-label="Preview for">
          {readers.map((each) => (
            <button
              key={each.person_id}
              type="button"
              aria-pressed={each === reader}
              onClick={() => choose(each.person_id)}
            >
              {calledOf(each)}
              {each.problems.length > 0 && <IconAlertCircle size={14} role="img" title="has a problem" />}
            </button>
          ))}
        </fieldset>
      )}
      {(!quiet || !reader?.parts.length) &&
        problems.map((problem) => (
          <Notice key={problem} kind="warning">
            {problem}
          </Notice>
        ))}
      {reader && reader.parts.length > 0 && <Letter preview={preview} reader={reader} />}
    </div>
  );
}
