import { useCallback, useEffect, useMemo, useState } from 'react';
import type { FileReply, ImportRow } from '#command-api/transfer/import/schemas.ts';
import { type Failure, failureOf } from '../server/failure.ts';
import { useCheckRowsMutation, usePreviewFileMutation } from './api.ts';
import { type Choices, fileParams, rowParams, type Source } from './choices.ts';
import { toTypedRow, type Values, valuesOf } from './typed-row.ts';

/** What the user changed, by line. */
export type Edits = ReadonlyMap<number, Values>;

export interface Preview {
  /** The latest that came, which stays on show while the next is on its way. */
  file: FileReply | undefined;
  /** The file's, with each edited row in its place. */
  rows: ImportRow[];
  /** What is on show answers to the latest choices and edits. */
  isCurrent: boolean;
  failure: Failure | undefined;
  retry(): void;
}

interface Answer<Reply> {
  reply: Reply | undefined;
  isCurrent: boolean;
  failure: Failure | undefined;
  retry(): void;
}

/** Asks again whenever `ask` changes, and drops the answer to any earlier question. A file cannot be a query's key. */
function useAnswer<Reply>(ask: () => Promise<Reply>): Answer<Reply> {
  const [attempt, setAttempt] = useState(0);
  const [last, setLast] = useState<{ ask?: unknown; attempt?: number; reply?: Reply; failure?: Failure }>({});
  useEffect(() => {
    let wanted = true;
    ask().then(
      (reply) => wanted && setLast({ ask, attempt, reply }),
      (error) => wanted && setLast(({ reply }) => ({ ask, attempt, reply, failure: failureOf(error) })),
    );
    return () => {
      wanted = false;
    };
  }, [ask, attempt]);
  const isAnswered = last.ask === ask && last.attempt === attempt;
  return {
    reply: last.reply,
    isCurrent: isAnswered && !last.failure,
    failure: isAnswered ? last.failure : undefined,
    retry: () => setAttempt(attempt + 1),
  };
}

export function usePreview(source: Source, choices: Choices, edits: Edits): Preview {
  const [previewFile] = usePreviewFileMutation();
  const [checkRows] = useCheckRowsMutation();
  const file = useAnswer(
    useCallback(
      () => previewFile({ file: source.file, params: fileParams(source, choices) }).unwrap(),
      [previewFile, source, choices],
    ),
  );
  const edited = useAnswer(
    useCallback(async () => {
      const rows = (file.reply?.rows ?? [])
        .filter(({ line }) => edits.has(line))
        .map((row) => toTypedRow(row, { ...valuesOf(row), ...edits.get(row.line) }));
      return rows.length > 0
        ? (await checkRows({ rows, params: rowParams(source, choices) }).unwrap()).rows
        : [];
    }, [checkRows, source, choices, edits, file.reply]),
  );
  const rows = useMemo(() => {
    const byLine = new Map(edited.reply?.map((row) => [row.line, row]));
    return (file.reply?.rows ?? []).map((row) => ({ ...(byLine.get(row.line) ?? row), agent: row.agent }));
  }, [file.reply, edited.reply]);

  return {
    file: file.reply,
    rows,
    isCurrent: file.isCurrent && edited.isCurrent,
    failure: file.failure ?? edited.failure,
    retry: file.failure ? file.retry : edited.retry,
  };
}
