import type { OnProgress } from '#projections/runner/progress.ts';
import { counted, say } from './console.ts';

const WIDTH = 30;

function drawEvery(
  percentStep: number,
  label: string,
  draw: (line: string, done: boolean) => void,
): OnProgress {
  let drawn = -1;
  return ({ events, share }) => {
    const percent = Math.floor(share * 100);
    const step = Math.floor(percent / percentStep);
    if (step === drawn) return;
    drawn = step;
    const bar = '#'.repeat(Math.floor(share * WIDTH)).padEnd(WIDTH, '-');
    draw(`${label} [${bar}] ${String(percent).padStart(3)}%  ${counted(events, 'event')}`, percent === 100);
  };
}

/** Prints a line at every 10%, which suits a log file. */
export const sayProgress = (label: string, sayLine: (line: string) => void): OnProgress =>
  drawEvery(10, label, sayLine);

/** On a terminal, redraws a single line. */
export function progressBar(label: string): OnProgress {
  if (!process.stderr.isTTY) return sayProgress(label, say);
  return drawEvery(1, label, (line, done) => process.stderr.write(`\r${line}${done ? '\n' : ''}`));
}
