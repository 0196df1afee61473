import { groupedBy, sumOf } from './tally.ts';

/** How often one agent's step of one title was completed in the period. */
export interface StepTally {
  agent_email: string;
  title: string;
  completed: number;
  on_time: number;
}

export interface StepTotal {
  /** `key` lists the contracts on which such a step was completed, and `late_key` those on which one was late. */
  key: string;
  late_key: string;
  completed: number;
  on_time: number;
}

export interface StepRate extends StepTotal {
  title: string;
}

export const stepTotalOf = (
  steps: readonly StepTally[],
  publicKey = (key: string): string => key,
): StepTotal => ({
  key: publicKey('step'),
  late_key: publicKey('late'),
  completed: sumOf(steps, ({ completed }) => completed),
  on_time: sumOf(steps, ({ on_time }) => on_time),
});

/** The weakest come first. */
export const stepRatesOf = (steps: readonly StepTally[]): StepRate[] =>
  [...groupedBy(steps, ({ title }) => [title])]
    .map(([title, own]) => ({ title, ...stepTotalOf(own, (kind) => `${kind}:${title}`) }))
    .sort(
      (one, other) =>
        one.on_time / one.completed - other.on_time / other.completed || (one.title < other.title ? -1 : 1),
    );
