import { leaseMsFor } from '#workers/outbox/delivery.ts';
import { readSettings } from '../settings/settings.ts';
import { audit } from './check/audit.ts';
import { type Breach, breach } from './check/guarantees.ts';
import { awaitRecovery, type Injection, injectFault } from './faults/inject.ts';
import { kindsOfFault, type RunContext } from './faults/kinds.ts';
import { briefSchedule, schedule } from './faults/schedule.ts';
import { startClients } from './load/clients.ts';
import { planDelayedMessages } from './load/delayed.ts';
import { seededRandom } from './random.ts';
import type { Result } from './report.ts';
import { type SiteOptions, startSite, type Undo } from './site/site.ts';
import { pause } from './waiting.ts';

export interface RunOptions extends Omit<SiteOptions, 'settings'> {
  seed: number;
  faults: number;
  brief: boolean;
}

/** The daily backups are made by site/clockwork.ts. With no disk reserve, uploads hit the real disk-full error. */
const SETTINGS = {
  BACKUPS: 'off',
  DAILY_SEALS: 'off',
  DISK_RESERVE_MB: '0',
  PUBLIC_URL: 'https://closings.example.com',
};
/** A killed worker's mail is taken over sooner, and the run does not wait a minute for digests. */
const BRIEF_SETTINGS = { ...SETTINGS, SMTP_TIMEOUT_SECONDS: '5', REMINDERS: 'off' };
const BRIEF_SECONDS = 25;
const SETTLE_WITHIN_MS = 150_000;
/** Lets the clients get some commands through between two rounds. */
const CALM_MS = 300;

type Say = (line: string) => void;

async function runOn(run: RunContext, { seed, faults: count, brief }: RunOptions, say: Say): Promise<Result> {
  const { site, clients, stop } = run;
  const began = performance.now();
  const kinds = kindsOfFault(site);
  const rounds = brief ? briefSchedule(kinds) : schedule(kinds, count, seededRandom(seed, 'schedule'));
  const faults: Injection[] = [];
  const recoveriesMs: number[] = [];
  const breaches: Breach[] = [];

  for (const [index, round] of rounds.entries()) {
    await pause(brief ? 0 : CALM_MS, stop);
    stop.throwIfAborted();
    const struck = await Promise.all(
      round.map((planned) => injectFault(run, planned, seededRandom(seed, `${index} ${planned.kind.name}`))),
    );
    faults.push(...struck);
    const mended = performance.now();
    const stillWrong = await awaitRecovery(run, seededRandom(seed, `${index} recovery`));
    stop.throwIfAborted();
    const names = struck.map(({ name }) => name).join(' + ');
    if (stillWrong) {
      breaches.push(breach('recovery', `After ${names}: ${stillWrong}`));
      break;
    }
    const took = performance.now() - mended;
    recoveriesMs.push(took);
    say(`${String(faults.length).padStart(4)}  ${names}: recovered in ${(took / 1000).toFixed(1)} s`);
  }

  // The audit needs a product that works.
  if (breaches.length > 0) return { run, faults, recoveriesMs, breaches, audit: undefined, began };
  await clients.finish();
  const { reminders, smtpTimeoutMs } = readSettings(site.env);
  const audited = await audit(run, {
    faults,
    digestsFor: reminders ? clients.agents.map(({ email }) => email) : [],
    mailLeaseMs: leaseMsFor(smtpTimeoutMs),
    settleWithinMs: SETTLE_WITHIN_MS,
  });
  return { run, faults, recoveriesMs, breaches: audited.breaches, audit: audited, began };
}

/** However the run ends, all its processes and its folder are gone when this returns. */
export async function runChaos(options: RunOptions, interrupted: AbortSignal, say: Say): Promise<Result> {
  const over = new AbortController();
  const stop = AbortSignal.any([interrupted, over.signal]);
  const undo: Undo[] = [];
  try {
    const site = await startSite(
      { ...options, settings: options.brief ? BRIEF_SETTINGS : SETTINGS },
      undo,
      stop,
    );
    // Every fault takes longer than a second, so that the last message is due before the run ends.
    const delayed = await planDelayedMessages(site, (options.brief ? BRIEF_SECONDS : options.faults) * 1000);
    const clients = await startClients(site, options.seed, stop);
    return await runOn({ site, clients, delayed, floods: [], stop }, options, say);
  } finally {
    over.abort();
    for (const step of undo.reverse()) {
      try {
        await step();
      } catch (error) {
        say(`Could not clear up: ${error}`);
      }
    }
  }
}
