import { useEffect, useRef, useState } from 'react';
import { useDispatch } from 'react-redux';
import { describeWriteFailure, failureOf } from '#web/shared/api/failure.ts';
import { newId } from '#web/shared/api/idempotency.ts';
import { usePauseLiveUpdates } from '#web/shared/api/live-pause.ts';
import { reloadDrafts, useSendOneOfManyMutation } from './api.ts';
import { type Draft, keyOf, mailedTo, messageOf, type Words } from './draft.ts';

interface Choice {
  isTicked?: boolean;
  words?: Words;
  isSent?: boolean;
  /** Why the last try to send it failed. */
  failure?: string | undefined;
}

export interface Row extends Choice {
  key: string;
  draft: Draft;
  words: Words;
  isEdited: boolean;
  /** It has not gone, and has someone to go to. */
  isWaiting: boolean;
  /** What stops its template's words. Edited words are checked by their preview, and at sending. */
  problem: string | null;
  isTicked: boolean;
}

export interface Progress {
  of: number;
  done: number;
  mails: number;
  failed: number;
  isRunning: boolean;
}

export interface Batch {
  rows: Row[];
  progress: Progress | undefined;
  choose(rows: readonly Row[], choice: Choice): void;
  send(rows: readonly Row[]): Promise<void>;
  stop(): void;
}

export const mailsIn = (rows: readonly Row[]): number =>
  rows.reduce((sum, { draft }) => sum + mailedTo(draft).length, 0);

function rowOf(draft: Draft, choice: Choice = {}): Row {
  const isWaiting = !draft.outcome && !choice.isSent && mailedTo(draft).length > 0;
  const problem = choice.words ? null : draft.problem;
  return {
    ...choice,
    key: keyOf(draft),
    draft,
    words: choice.words ?? draft,
    isEdited: choice.words !== undefined,
    isWaiting,
    problem,
    isTicked: isWaiting && !problem && (choice.isTicked ?? !draft.caution),
  };
}

/** Many drafts that are ticked, edited and sent together. One that fails does not hold up the rest. */
export function useBatch(drafts: readonly Draft[]): Batch {
  const dispatch = useDispatch();
  const [sendOne] = useSendOneOfManyMutation();
  const [choices, setChoices] = useState<Record<string, Choice>>({});
  const [progress, setProgress] = useState<Progress>();
  /** By message, so that a second try after a lost answer is known for the same. */
  const keys = useRef(new Map<string, string>());
  const run = useRef<AbortController>(undefined);
  // Each message would otherwise reload the whole list.
  usePauseLiveUpdates(progress?.isRunning ?? false);
  useEffect(() => () => run.current?.abort(), []);

  const choose: Batch['choose'] = (rows, choice) =>
    setChoices((all) => ({
      ...all,
      ...Object.fromEntries(rows.map(({ key }) => [key, { ...all[key], ...choice }])),
    }));

  async function send(rows: readonly Row[]): Promise<void> {
    if (run.current) return;
    run.current = new AbortController();
    const { signal } = run.current;
    const tally = { of: rows.length, done: 0, mails: 0, failed: 0, isRunning: true };
    for (const row of rows) {
      if (signal.aborted) break;
      setProgress({ ...tally });
      const body = messageOf(row.draft, row.words);
      const key = keys.current.get(JSON.stringify(body)) ?? newId();
      keys.current.set(JSON.stringify(body), key);
      const { error } = await sendOne({ body, key });
      choose([row], { isSent: !error, failure: error && describeWriteFailure(failureOf(error)) });
      tally.done += 1;
      if (error) tally.failed += 1;
      else tally.mails += body.person_ids.length;
    }
    run.current = undefined;
    setProgress({ ...tally, isRunning: false });
    dispatch(reloadDrafts);
  }

  return {
    rows: drafts.map((draft) => rowOf(draft, choices[keyOf(draft)])),
    progress,
    choose,
    send,
    stop: () => run.current?.abort(),
  };
}
