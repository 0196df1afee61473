import { pause, waitUntil } from '../waiting.ts';
import { processTree, sendSignal, statusOf } from './process-tree.ts';
import type { Heal } from './relay.ts';

export interface Started {
  pid: number;
  ended: Promise<string>;
}

interface Supervised {
  name: string;
  /** Resolves once it serves. If it rejects, it has left no process. */
  start(stopping: AbortSignal): Promise<Started>;
  stopSignal: NodeJS.Signals;
  /** Called when it exits while serving, without a signal from the run. */
  onCrash(how: string): void;
}

export interface Service {
  name: string;
  /** Only while it serves. */
  pid(): number | undefined;
  /** Why it last failed to start. */
  complaint(): string;
  /** The most memory that it has held, over all its restarts. */
  peakMegabytes(): number;
  /** SIGKILL. It is restarted when the fault ends. */
  kill(): Heal;
  /** SIGSTOP, then SIGCONT when the fault ends. */
  freeze(): Heal;
  stop(): Promise<void>;
}

const RESTART_MS = 250;
const STOP_WITHIN_MS = 10_000;

/** Acts like systemd's `Restart=always`. The product gets no other help in recovering. */
export function supervise({ name, start, stopSignal, onCrash }: Supervised): Service {
  const stopping = new AbortController();
  let pid: number | undefined;
  let keptDown = false;
  let complaint = '';
  let peak = 0;
  const tree = (): number[] => (pid === undefined ? [] : processTree(pid));

  /** The kernel forgets a process's peak when it ends, so this is also called before each kill. */
  function notePeak(): number {
    if (pid !== undefined) peak = Math.max(peak, Math.round((statusOf(pid, 'VmHWM') ?? 0) / 1024));
    return peak;
  }

  async function runOnce(): Promise<void> {
    const started = await start(stopping.signal);
    pid = started.pid;
    complaint = '';
    if (stopping.signal.aborted) sendSignal([pid], stopSignal);
    const how = await started.ended;
    if (pid !== undefined && !stopping.signal.aborted) onCrash(how);
    pid = undefined;
  }

  async function keepRunning(): Promise<void> {
    while (!stopping.signal.aborted) {
      if (!keptDown) {
        await runOnce().catch((error: Error) => {
          complaint = error.message;
        });
      }
      await pause(RESTART_MS, stopping.signal);
    }
  }
  const running = keepRunning();

  return {
    name,
    pid: () => pid,
    complaint: () => complaint,
    peakMegabytes: notePeak,
    kill(): Heal {
      // Stop the parent first, since finding its children takes longer than a commit does.
      if (pid !== undefined) sendSignal([pid], 'SIGSTOP');
      notePeak();
      sendSignal(tree(), 'SIGKILL');
      pid = undefined;
      keptDown = true;
      return () => {
        keptDown = false;
      };
    },
    freeze(): Heal {
      const frozen = tree();
      sendSignal(frozen, 'SIGSTOP');
      return () => sendSignal(frozen, 'SIGCONT');
    },
    async stop(): Promise<void> {
      stopping.abort();
      notePeak();
      if (pid !== undefined) sendSignal(stopSignal === 'SIGKILL' ? tree() : [pid], stopSignal);
      if (!(await waitUntil(() => pid === undefined, STOP_WITHIN_MS))) sendSignal(tree(), 'SIGKILL');
      await running;
    },
  };
}
