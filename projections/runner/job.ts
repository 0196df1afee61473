import type { Logger } from 'pino';

/** Work that the worker repeats. It must be safe to run again, and in several processes at once. */
export interface Job {
  name: string;
  everyMs: number;
  /** `stopping` aborts at shutdown: long work should return at its next safe point. */
  run(stopping: AbortSignal): Promise<void>;
}

export interface RunningJob {
  /** Runs the job now, or as soon as its current run ends. */
  wake(): void;
  /** Resolves once the current run has ended. */
  stop(): Promise<void>;
}

/** Runs a job at once and then at its interval, never twice at a time. A failure is logged and retried. */
export function startJob(job: Job, logger: Logger): RunningJob {
  const stopping = new AbortController();
  let woken = false;
  let endPause: (() => void) | undefined;

  async function loop(): Promise<void> {
    while (!stopping.signal.aborted) {
      woken = false;
      await job
        .run(stopping.signal)
        .catch((err: unknown) => logger.error({ err, job: job.name }, 'job failed'));
      if (woken || stopping.signal.aborted) continue;
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        endPause = resolve;
        timer = setTimeout(resolve, job.everyMs);
      });
      clearTimeout(timer);
    }
  }

  const ended = loop();
  return {
    wake(): void {
      woken = true;
      endPause?.();
    },
    stop(): Promise<void> {
      stopping.abort();
      endPause?.();
      return ended;
    },
  };
}
