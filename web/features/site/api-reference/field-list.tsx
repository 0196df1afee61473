import { type ReactNode, useState } from 'react';
import { count } from '#web/shared/contract/wording.ts';
import type { Schemas } from './document.ts';
import { descriptionOf, type Field, fieldsOf, isOnlyTolerated, rulesOf, typeOf } from './fields.ts';
import { Prose } from './prose.tsx';
import classes from './reference.module.css';

interface FieldListProps {
  fields: readonly Field[];
  schemas: Schemas;
  /** A reply's fields have no rules for the caller to keep. */
  isReply?: boolean | undefined;
}

/** Drawn only when opened, since a record holds records. */
function InnerFields(props: FieldListProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details className={classes.inner} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{count(props.fields.length, 'field')}</summary>
      {isOpen && <FieldList {...props} />}
    </details>
  );
}

export function FieldList({ fields, schemas, isReply }: FieldListProps): ReactNode {
  const shown = (all: readonly Field[]): Field[] => all.filter((field) => isReply || !isOnlyTolerated(field));
  return (
    <ul className={classes.fields}>
      {shown(fields).map((field) => {
        const description = descriptionOf(field.schema, schemas);
        const inner = shown(fieldsOf(field.schema, schemas));
        const rules = isReply ? (field.required ? [] : ['may be absent']) : rulesOf(field, schemas);
        return (
          <li key={field.name}>
            <code className={classes.name}>{field.name}</code>
            <div>
              <p className={classes.type}>
                {typeOf(field.schema, schemas)}
                {rules.length > 0 && <em> · {rules.join(' · ')}</em>}
              </p>
              {description && (
                <p>
                  <Prose text={description} />
                </p>
              )}
            </div>
            {inner.length > 0 && <InnerFields fields={inner} schemas={schemas} isReply={isReply} />}
          </li>
        );
      })}
    </ul>
  );
}
