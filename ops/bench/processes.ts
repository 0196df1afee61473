import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

export type Environment = Record<string, string>;

export const PRODUCT = fileURLToPath(new URL('../server/main.js', import.meta.url));
export const BENCH = fileURLToPath(new URL('main.js', import.meta.url));

/** Makes a process print its peak memory on exit. */
const REPORT_PEAK =
  "data:text/javascript,process.on('exit',()=>console.log('peak',process.resourceUsage().maxRSS))";

const running = new Set<ChildProcess>();
process.on('exit', () => {
  for (const child of running) child.kill();
});

interface Started {
  child: ChildProcess;
  printed(): string;
  ended: Promise<unknown[]>;
}

function start(args: string[], env: Environment): Started {
  const child = spawn(process.execPath, args, {
    cwd: env.DATA_DIR,
    env: { PATH: process.env.PATH, NODE_OPTIONS: process.env.NODE_OPTIONS, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  running.add(child);
  let printed = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk) => {
      printed = (printed + chunk).slice(-4000);
    });
  }
  return { child, printed: () => printed, ended: once(child, 'close').finally(() => running.delete(child)) };
}

export interface Run {
  seconds: number;
  megabytes: number;
  printed: string;
}

/** Runs a program to completion, and throws if it fails. */
export async function timeCommand(program: string, args: string[], env: Environment): Promise<Run> {
  const began = performance.now();
  const { printed, ended } = start(['--import', REPORT_PEAK, program, ...args], env);
  const [exitCode] = await ended;
  if (exitCode !== 0) throw new Error(`${args.join(' ')} failed:\n${printed()}`);
  const kilobytes = Number(/^peak (\d+)$/m.exec(printed())?.[1]);
  return {
    seconds: (performance.now() - began) / 1000,
    megabytes: (kilobytes * 1024) / 1e6,
    printed: printed(),
  };
}

interface Served {
  url: string;
  stop(): Promise<void>;
}

/** Starts a server, and returns the URL that it prints. */
export function startServing(program: string, args: string[], env: Environment): Promise<Served> {
  const { child, printed, ended } = start([program, ...args], env);
  return new Promise((resolve, reject) => {
    child.stdout?.on('data', function look(): void {
      const url = /running at (http\S+)/.exec(printed())?.[1];
      if (!url) return;
      child.stdout?.off('data', look);
      resolve({ url, stop: async () => void (child.kill() && (await ended)) });
    });
    void ended.then(() => reject(new Error(`${args.join(' ')} ended:\n${printed()}`)));
  });
}
