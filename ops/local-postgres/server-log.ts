import { readFileSync, renameSync, statSync } from 'node:fs';

const largestLogBytes = 10_000_000;

/** Call before starting a program. The returned function reads its reason for failing from the log. */
export function markLog(log: string): () => string {
  const size = (): number => statSync(log, { throwIfNoEntry: false })?.size ?? 0;
  if (size() > largestLogBytes) renameSync(log, `${log}.old`);
  const start = size();
  return () => {
    const written = readFileSync(log).subarray(start).toString().trim();
    const reason = /(?:FATAL|PANIC|error): +(.*)/.exec(written)?.[1] ?? written.split('\n').at(-1);
    return reason?.trim().replace(/\.$/, '') || 'it gave no reason';
  };
}
