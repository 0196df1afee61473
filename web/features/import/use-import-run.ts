import { useEffect, useRef, useState } from 'react';
import { useDispatch } from 'react-redux';
import type { ImportRow } from '#command-api/transfer/import/schemas.ts';
import { contractsApi } from '../contracts/api.ts';
import { type Failure, failureOf } from '../server/failure.ts';
import { newId } from '../server/idempotency.ts';
import { type Params, useImportRowsMutation } from './api.ts';
import { toTypedRow, valuesOf } from './typed-row.ts';

const ROWS_A_REQUEST = 100;

export interface Run {
  total: number;
  /** The server's word on each row so far. */
  done: ImportRow[];
  failure?: Failure;
}

interface ImportRun {
  run: Run | undefined;
  /** After a failure, it goes on from where it stopped. */
  start(rows: readonly ImportRow[], params: Params): Promise<void>;
}

/** Sends the rows as they were previewed, a few at a time, so that progress is real and a failure loses nothing. */
export function useImportRun(): ImportRun {
  const dispatch = useDispatch();
  const [importRows] = useImportRowsMutation();
  const [run, setRun] = useState<Run>();
  // Rows that were stored just before an answer was lost then still count as this import's.
  const [key] = useState(newId);
  const isOnShow = useRef(false);
  useEffect(() => {
    isOnShow.current = true;
    return () => {
      isOnShow.current = false;
    };
  }, []);

  async function start(rows: readonly ImportRow[], params: Params): Promise<void> {
    const total = rows.length;
    let done = run?.done ?? [];
    setRun({ total, done });
    while (done.length < total && isOnShow.current) {
      const next = rows
        .slice(done.length, done.length + ROWS_A_REQUEST)
        .map((row) => toTypedRow(row, valuesOf(row)));
      const { data, error } = await importRows({ body: { rows: next, params }, key });
      if (!data) {
        setRun({ total, done, failure: failureOf(error) });
        break;
      }
      done = [...done, ...data.rows];
      setRun({ total, done });
    }
    dispatch(contractsApi.util.invalidateTags(['ContractList']));
  }

  return { run, start };
}
