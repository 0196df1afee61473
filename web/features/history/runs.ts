import type { Command } from '#domain/history/entry.ts';

export type Run = [Command, ...Command[]];

const isRoutine = ([{ activity, actor, type }]: Command): boolean =>
  activity !== null && actor.kind === 'system' && !type.endsWith('Failed');

/** Groups consecutive routine entries (reminders and links), so that they do not bury what people did. */
export function runsOf(commands: readonly Command[]): Run[] {
  const runs: Run[] = [];
  for (const command of commands) {
    const run = runs.at(-1);
    if (run && isRoutine(run[0]) && isRoutine(command)) run.push(command);
    else runs.push([command]);
  }
  return runs;
}
