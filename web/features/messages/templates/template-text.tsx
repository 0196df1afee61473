import type { ReactNode } from 'react';
import type { ListedTemplate } from './api.ts';
import { capitalized, describeAddressees } from './shelf.ts';
import classes from './templates.module.css';

const marked = (text: string): ReactNode[] =>
  text
    .split(/(\{\{[^{}]*\}\})/)
    .map((piece, index) => (index % 2 === 1 ? <code key={index}>{piece}</code> : piece));

/** A template as it is written, with its merge fields marked. */
export function TemplateText({ template: { to, subject, body } }: { template: ListedTemplate }): ReactNode {
  return (
    <dl className={classes.text}>
      <dt>To</dt>
      <dd>{capitalized(describeAddressees(to))}</dd>
      <dt>Subject</dt>
      <dd>{marked(subject)}</dd>
      <dt>Message</dt>
      <dd>{marked(body)}</dd>
    </dl>
  );
}
