import { counted } from '../cli/console.ts';
import type { Audit } from './check/audit.ts';
import { eventsByMark } from './check/commands.ts';
import { grouped } from './check/grouped.ts';
import { type Breach, GUARANTEES } from './check/guarantees.ts';
import type { Injection } from './faults/inject.ts';
import type { RunContext } from './faults/kinds.ts';

export interface Result {
  run: RunContext;
  began: number;
  faults: Injection[];
  recoveriesMs: number[];
  breaches: Breach[];
  /** Missing if the product never recovered. */
  audit: Audit | undefined;
}

const SHOWN_BREACHES = 5;

const figure = (count: number): string => count.toLocaleString('en-US');
const seconds = (ms = 0): string => `${(ms / 1000).toFixed(1)} s`;

/** `2 create, 1 edit` */
function tally(names: readonly string[]): string {
  const groups = [...grouped(names.toSorted(), (name) => name)];
  return groups.map(([name, { length }]) => `${figure(length)} ${name}`).join(', ') || 'none';
}

function figures({ run, faults, recoveriesMs, audit }: Result): Record<string, string> {
  const { site, clients, floods } = run;
  const { entries } = clients.ledger;
  const { copies } = site.mail;
  const applied = eventsByMark(audit?.log ?? []);
  const acknowledged = entries.filter(({ outcome }) => outcome === 'acknowledged');
  const unknown = entries.filter(({ outcome }) => outcome === 'unknown');
  const retried = acknowledged.filter(({ statuses: [first = 0] }) => first === 0 || first >= 500);
  const mails = new Set(copies.map(({ messageId }) => messageId)).size;
  const { posted } = site.receiver;
  const changes = new Set(posted.map(({ id }) => id)).size;
  const recoveries = recoveriesMs.toSorted((one, other) => one - other);
  const answers = floods.flatMap(({ statuses }) => statuses.map((status) => `× ${status || 'no reply'}`));
  return {
    Log: site.eventStore ? 'EventStoreDB' : 'Postgres',
    Disk: site.disk.fill ? 'a tmpfs' : 'a plain folder, which was not filled',
    Faults: tally(faults.map(({ name }) => name)),
    'Stores that gave up': tally(site.storeExits),
    Commands: tally(entries.map(({ outcome }) => outcome)),
    Acknowledged: `${tally(acknowledged.map(({ kind }) => kind))}; ${figure(retried.length)} only after a retry`,
    Errands: tally(clients.ledger.errands),
    ...(audit && {
      Unknown: `${figure(unknown.filter(({ mark }) => applied.has(mark)).length)} of them applied`,
      Stored: `${counted(audit.log.length, 'event')}, ${counted(audit.viewRows, 'view row')}`,
    }),
    Mail: `${figure(mails)} delivered, ${counted(copies.length - mails, 'repeat')}`,
    Webhooks: `${figure(changes)} delivered, ${counted(posted.length - changes, 'repeat')}`,
    Recovery: `median ${seconds(recoveries[recoveries.length >> 1])}, slowest ${seconds(recoveries.at(-1))}`,
    Floods: tally(answers),
    'Peak memory': site.servers.map((each) => `${each.name} ${each.peakMegabytes()} MB`).join(', '),
  };
}

function verdicts({ breaches, audit }: Result): string[] {
  return Object.entries(GUARANTEES).flatMap(([guarantee, text]) => {
    const details = breaches
      .filter((each) => each.guarantee === guarantee)
      .map(({ detail }) => `          ${detail}`);
    if (details.length === 0) return `${audit ? 'held   ' : 'untried'} ${text}`;
    return [`BROKEN  ${text} (${counted(details.length, 'time')})`, ...details.slice(0, SHOWN_BREACHES)];
  });
}

export function report(result: Result, seed: number): string {
  const { faults, breaches, began } = result;
  const run = `${counted(faults.length, 'fault')} in ${seconds(performance.now() - began)}, with seed ${seed}`;
  return [
    ...Object.entries(figures(result)).map(([name, text]) => `${name.padEnd(20)} ${text}`),
    '',
    ...verdicts(result),
    '',
    `${breaches.length === 0 ? 'Every claim held' : 'FAILED'} over ${run}.`,
  ].join('\n');
}
