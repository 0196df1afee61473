import { IconPaperclip } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { MessagePreview } from '#command-api/messages/written/schemas.ts';
import { formatSize } from '#domain/contracts/document.ts';
import { PRODUCT_NAME } from '#web/shared/ui/page.tsx';
import classes from './preview.module.css';
import { calledOf, type PreviewReader } from './problems.ts';

/** A field that could not be filled stays in its braces, and is marked. */
const marked = (text: string, hasProblems: boolean): ReactNode =>
  text
    .split(/(\{\{[^{}\n]*\}\})/)
    .map((piece, index) => (index % 2 && hasProblems ? <mark key={index}>{piece}</mark> : piece));

function Part({
  part,
  hasProblems,
}: {
  part: PreviewReader['parts'][number];
  hasProblems: boolean;
}): ReactNode {
  if (part.type === 'paragraph') return <p>{marked(part.text, hasProblems)}</p>;
  if (part.type === 'link')
    return (
      <p>
        <span className={classes.button} title="In the e-mail, this opens their own page">
          {part.label}
        </span>
      </p>
    );
  return (
    <ul>
      {part.items.map(({ title, detail, late }, index) => (
        <li key={index}>
          {title} <small data-late={late}>{detail}</small>
        </li>
      ))}
    </ul>
  );
}

/** One reader's copy, laid out like the e-mail. */
export function Letter({ preview, reader }: { preview: MessagePreview; reader: PreviewReader }): ReactNode {
  const { from, reply_to, heading, documents, warning } = preview;
  const hasProblems = preview.problems.length + reader.problems.length > 0;
  return (
    <article className={classes.letter} aria-label={`As ${calledOf(reader)} will see it`}>
      <dl className={classes.headers}>
        <dt>From</dt>
        <dd>{from}</dd>
        <dt>To</dt>
        <dd>{reader.name && reader.email ? `${reader.name} <${reader.email}>` : calledOf(reader)}</dd>
        <dt>Reply to</dt>
        <dd>{reply_to}</dd>
        <dt>Subject</dt>
        <dd className={classes.subject}>{marked(reader.subject, hasProblems)}</dd>
      </dl>
      <div className={classes.band}>
        <p>{PRODUCT_NAME}</p>
        <p className={classes.heading}>{heading}</p>
      </div>
      <div className={classes.card}>
        <p className={classes.byline}>{reader.byline}</p>
        {reader.parts.map((part, index) => (
          <Part key={index} part={part} hasProblems={hasProblems} />
        ))}
        <p className={classes.warning}>
          <strong>{warning.title}</strong> {warning.text}
        </p>
      </div>
      {documents.length > 0 && (
        <ul className={classes.files} aria-label="Attachments">
          {documents.map(({ document_id, name, size }) => (
            <li key={document_id}>
              <IconPaperclip size={14} aria-hidden />
              {name} <small>{formatSize(size)}</small>
            </li>
          ))}
        </ul>
      )}
    </article>
  );
}
