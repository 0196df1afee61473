import type { ReactNode } from 'react';

/** The document's text, in which backticks mark code. */
export function Prose({ text }: { text: string }): ReactNode {
  return [...text.matchAll(/`([^`]+)`|[^`]+/g)].map(({ 0: plain, 1: code, index }) =>
    code ? <code key={index}>{code}</code> : plain,
  );
}
