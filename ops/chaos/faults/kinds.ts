import type { Clients } from '../load/clients.ts';
import type { Random } from '../random.ts';
import { type Disk, limitFileSize } from '../site/disk.ts';
import type { Mend, Relay } from '../site/relay.ts';
import type { Server, Site } from '../site/site.ts';
import { pause } from '../waiting.ts';
import { type Flood, flood } from './flood.ts';

export interface Scene {
  site: Site;
  clients: Clients;
  floods: Flood[];
  stop: AbortSignal;
}

export interface Blow {
  /** The services that it picked. */
  targets: string[];
  mend(): void | Promise<void>;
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
    | 'all';
  /** It waits for a mail to be sent, and a concurrent fault could obscure the result. */
  aimsAtMail?: true;
  strike(scene: Scene, random: Random): Promise<Blow>;
}

/** At a random moment the product is mostly idle, so each fault waits up to this long for work to hit. */
const AIM_MS = 1500;

/** Waits until a command has been in flight for a few milliseconds, and returns the API that it went to. */
async function duringCommand({ site, clients, stop }: Scene, random: Random): Promise<Site['apis'][number]> {
  const [fallback, delay] = [random.pick(site.apis), random.between(0, 25)];
  const sending = new Promise((resolve) => clients.events.once('sending', resolve));
  const name = await Promise.race([sending, pause(AIM_MS, stop)]);
  await pause(delay, stop);
  return site.apis.find((api) => api.name === name) ?? fallback;
}

/** Hits the next worker whose mail the SMTP server accepts, before the worker can record the delivery. */
function betweenSendingAndRecording(
  { site }: Scene,
  random: Random,
  hit: (worker: Server) => Mend,
): Promise<Blow> {
  const fallback = random.pick(site.workers);
  return new Promise((resolve) => {
    function strike(sender?: string): void {
      clearTimeout(timer);
      site.mail.events.off('taken', strike);
      const worker = site.workers.find(({ name }) => name === sender) ?? fallback;
      resolve({ targets: [worker.name], mend: hit(worker) });
    }
    const timer = setTimeout(strike, AIM_MS);
    site.mail.events.on('taken', strike);
  });
}

function all<Target extends { name: string }>(
  targets: Target[],
  hit: (target: Target) => Mend | undefined,
): Blow {
  const mends = targets.map(hit);
  return {
    targets: targets.map(({ name }) => name),
    mend(): void {
      for (const mend of mends) mend?.();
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
    async strike(scene, random): Promise<Blow> {
      const { servers: every, workers } = scene.site;
      const api = await duringCommand(scene, random);
      const servers: Server[] = random.pick([[api], [random.pick(workers)], every]);
      return all(servers, (server) => relayOf(server)?.[fault]());
    },
  }));
}

function storeFaults(part: 'postgres' | 'eventstoredb'): Kind[] {
  return (['kill', 'freeze'] as const).map((fault) => ({
    name: `${part}-${fault}`,
    part,
    async strike(scene, random): Promise<Blow> {
      await duringCommand(scene, random);
      return all(
        scene.site.services.filter(({ name }) => name === part),
        (store) => store[fault](),
      );
    },
  }));
}

const clientLinkFaults = (['cut', 'stall', 'lose-replies'] as const).map(
  (name): Kind => ({
    name: `client-link-${name}`,
    part: 'client link',
    strike: async (scene, random) =>
      all([await duringCommand(scene, random)], (api) => api.fromClients[LINK_FAULTS[name]]()),
  }),
);

const smtpFault = (name: string, hit: (mail: Site['mail']) => Mend): Kind => ({
  name,
  part: 'smtp',
  strike: async ({ site }) => ({ targets: [], mend: hit(site.mail) }),
});

async function refuseWrites({ site }: Scene): Promise<Blow> {
  const { postgres, services } = site;
  async function limit(bytes: '0' | 'unlimited'): Promise<void> {
    for (const service of services) {
      const pid = service.pid();
      if (pid) await limitFileSize(pid, service === postgres ? postgres.account : undefined, bytes);
    }
  }
  await limit('0');
  return { targets: [], mend: () => limit('unlimited') };
}

function diskFaults({ fill }: Pick<Disk, 'fill'>): Kind[] {
  const refusing: Kind = { name: 'disk-refuses-writes', part: 'all', strike: refuseWrites };
  if (!fill) return [refusing];
  return [
    refusing,
    { name: 'disk-full', part: 'all', strike: async () => ({ targets: [], mend: await fill() }) },
  ];
}

export function kindsOfFault({ eventStore, disk }: Pick<Site, 'eventStore' | 'disk'>): Kind[] {
  return [
    {
      name: 'worker-kill-after-sending',
      aimsAtMail: true,
      part: 'process',
      strike: (scene, random) => betweenSendingAndRecording(scene, random, (worker) => worker.kill()),
    },
    {
      name: 'postgres-link-cut-after-sending',
      aimsAtMail: true,
      part: 'postgres link',
      strike: (scene, random) =>
        betweenSendingAndRecording(scene, random, (worker) => worker.toPostgres.cut()),
    },
    ...(['kill', 'freeze'] as const).map(
      (fault): Kind => ({
        name: `worker-${fault}`,
        part: 'process',
        async strike(scene, random): Promise<Blow> {
          const { workers } = scene.site;
          await duringCommand(scene, random);
          return all(random.pick([[random.pick(workers)], workers]), (worker) => worker[fault]());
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
    {
      name: 'api-kill',
      part: 'process',
      strike: async (scene, random) => all([await duringCommand(scene, random)], (api) => api.kill()),
    },
    ...clientLinkFaults,
    {
      name: 'flood',
      part: 'all',
      async strike({ site, clients, floods }, random): Promise<Blow> {
        const api = random.pick(site.apis);
        floods.push(await flood(api, clients, random));
        return { targets: [api.name], mend: () => {} };
      },
    },
  ];
}
