import type { Clients } from '../load/clients.ts';
import type { Random } from '../random.ts';
import { type Disk, limitFileSize } from '../site/disk.ts';
import type { Heal, Relay } from '../site/relay.ts';
import type { Server, Site } from '../site/site.ts';
import { pause } from '../waiting.ts';
import { type Flood, flood } from './flood.ts';

export interface RunContext {
  site: Site;
  clients: Clients;
  floods: Flood[];
  /** The contracts whose message sends itself during the run. */
  delayed: string[];
  stop: AbortSignal;
}

interface ActiveFault {
  /** The services that it picked. */
  targets: string[];
  heal(): void | Promise<void>;
}

export interface Kind {
  name: string;
  /** Two faults on the same part never overlap. */
  part:
    | 'process'
    | 'postgres'
    | 'eventstoredb'
    | 'postgres link'
    | 'eventstoredb link'
    | 'client link'
    | 'smtp'
    | 'receiver'
    | 'all';
  /** It waits for a mail to be sent, and a concurrent fault could obscure the result. */
  aimsAtMail?: true;
  inject(run: RunContext, random: Random): Promise<ActiveFault>;
}

/** At a random moment the product is mostly idle, so each fault waits up to this long for work to hit. */
const AIM_MS = 1500;

/** Waits until a command has been in flight for a few milliseconds, and returns the API that it went to. */
async function duringCommand(
  { site, clients, stop }: RunContext,
  random: Random,
): Promise<Site['apis'][number]> {
  const [fallback, delay] = [random.pick(site.apis), random.between(0, 25)];
  const sending = new Promise((resolve) => clients.events.once('sending', resolve));
  const name = await Promise.race([sending, pause(AIM_MS, stop)]);
  await pause(delay, stop);
  return site.apis.find((api) => api.name === name) ?? fallback;
}

/** Hits the next worker whose mail the SMTP server accepts, before the worker can record the delivery. */
function betweenSendingAndRecording(
  { site }: RunContext,
  random: Random,
  hit: (worker: Server) => Heal,
): Promise<ActiveFault> {
  const fallback = random.pick(site.workers);
  return new Promise((resolve) => {
    function inject(sender?: string): void {
      clearTimeout(timer);
      site.mail.events.off('taken', inject);
      const worker = site.workers.find(({ name }) => name === sender) ?? fallback;
      resolve({ targets: [worker.name], heal: hit(worker) });
    }
    const timer = setTimeout(inject, AIM_MS);
    site.mail.events.on('taken', inject);
  });
}

function all<Target extends { name: string }>(
  targets: Target[],
  hit: (target: Target) => Heal | undefined,
): ActiveFault {
  const mends = targets.map(hit);
  return {
    targets: targets.map(({ name }) => name),
    heal(): void {
      for (const heal of mends) heal?.();
    },
  };
}

const LINK_FAULTS = { cut: 'cut', stall: 'stall', 'lose-replies': 'loseReplies', forget: 'forget' } as const;

/** Between a store and one API, one worker, or every process. */
function linkFaults(
  store: 'postgres' | 'eventstoredb',
  relayOf: (server: Server) => Relay | undefined,
): Kind[] {
  return Object.entries(LINK_FAULTS).map(([name, fault]) => ({
    name: `${store}-link-${name}`,
    part: `${store} link`,
    async inject(run, random): Promise<ActiveFault> {
      const { servers: every, workers } = run.site;
      const api = await duringCommand(run, random);
      const servers: Server[] = random.pick([[api], [random.pick(workers)], every]);
      return all(servers, (server) => relayOf(server)?.[fault]());
    },
  }));
}

function storeFaults(part: 'postgres' | 'eventstoredb'): Kind[] {
  return (['kill', 'freeze'] as const).map((fault) => ({
    name: `${part}-${fault}`,
    part,
    async inject(run, random): Promise<ActiveFault> {
      await duringCommand(run, random);
      return all(
        run.site.services.filter(({ name }) => name === part),
        (store) => store[fault](),
      );
    },
  }));
}

const clientLinkFaults = (['cut', 'stall', 'lose-replies'] as const).map(
  (name): Kind => ({
    name: `client-link-${name}`,
    part: 'client link',
    inject: async (run, random) =>
      all([await duringCommand(run, random)], (api) => api.fromClients[LINK_FAULTS[name]]()),
  }),
);

const smtpFault = (name: string, hit: (mail: Site['mail']) => Heal): Kind => ({
  name,
  part: 'smtp',
  inject: async ({ site }) => ({ targets: [], heal: hit(site.mail) }),
});

const receiverFaults = (['refuse', 'hang'] as const).map(
  (fault): Kind => ({
    name: `receiver-${fault}`,
    part: 'receiver',
    inject: async ({ site }) => ({ targets: [], heal: site.receiver[fault]() }),
  }),
);

async function refuseWrites({ site }: RunContext): Promise<ActiveFault> {
  const { postgres, services } = site;
  async function limit(bytes: '0' | 'unlimited'): Promise<void> {
    for (const service of services) {
      const pid = service.pid();
      if (pid) await limitFileSize(pid, service === postgres ? postgres.osUser : undefined, bytes);
    }
  }
  await limit('0');
  return { targets: [], heal: () => limit('unlimited') };
}

function diskFaults({ fill }: Pick<Disk, 'fill'>): Kind[] {
  const refusing: Kind = { name: 'disk-refuses-writes', part: 'all', inject: refuseWrites };
  if (!fill) return [refusing];
  return [
    refusing,
    { name: 'disk-full', part: 'all', inject: async () => ({ targets: [], heal: await fill() }) },
  ];
}

export function kindsOfFault({ eventStore, disk }: Pick<Site, 'eventStore' | 'disk'>): Kind[] {
  return [
    {
      name: 'worker-kill-after-sending',
      aimsAtMail: true,
      part: 'process',
      inject: (run, random) => betweenSendingAndRecording(run, random, (worker) => worker.kill()),
    },
    {
      name: 'postgres-link-cut-after-sending',
      aimsAtMail: true,
      part: 'postgres link',
      inject: (run, random) => betweenSendingAndRecording(run, random, (worker) => worker.toPostgres.cut()),
    },
    ...(['kill', 'freeze'] as const).map(
      (fault): Kind => ({
        name: `worker-${fault}`,
        part: 'process',
        async inject(run, random): Promise<ActiveFault> {
          const { workers, clockwork } = run.site;
          await duringCommand(run, random);
          return all([...random.pick([[random.pick(workers)], workers]), clockwork], (worker) =>
            worker[fault](),
          );
        },
      }),
    ),
    ...storeFaults('postgres'),
    ...linkFaults('postgres', (server) => server.toPostgres),
    ...(eventStore ? storeFaults('eventstoredb') : []),
    ...(eventStore ? linkFaults('eventstoredb', (server) => server.toEventStore) : []),
    ...diskFaults(disk),
    smtpFault('smtp-refuse', (mail) => mail.refuse()),
    smtpFault('smtp-hang-before-taking', (mail) => mail.hang('before taking')),
    smtpFault('smtp-hang-after-taking', (mail) => mail.hang('after taking')),
    ...receiverFaults,
    {
      name: 'api-kill',
      part: 'process',
      inject: async (run, random) => all([await duringCommand(run, random)], (api) => api.kill()),
    },
    ...clientLinkFaults,
    {
      name: 'flood',
      part: 'all',
      async inject({ site, clients, floods }, random): Promise<ActiveFault> {
        const api = random.pick(site.apis);
        floods.push(await flood(api, clients, random));
        return { targets: [api.name], heal: () => {} };
      },
    },
  ];
}
