// Random sequences of commands on the real server. After each command, what anyone can fetch is compared with a model.
import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startProduct } from '../../testing/product.ts';
import { commandsOn } from './testing/commands.ts';
import { inspect, losersSince, snapshot } from './testing/inspect.ts';
import { CAST } from './testing/model.ts';
import { openStage, THIEF } from './testing/stage.ts';

const SEED = Number(process.env.ACCESS_SEED ?? 20270301);
const SEQUENCES = Number(process.env.ACCESS_SEQUENCES ?? 2);
const COMMANDS = Number(process.env.ACCESS_COMMANDS ?? 43);
/** Unless set, only the main reads are made for everyone. The rest are made for one person, above all one who just lost something. */
const EVERY_READ = Boolean(process.env.ACCESS_EVERY_READ);

/** That of each sequence's first contract. Null: it is not stated. */
const SIDES = ['buyer', null, 'both', 'seller'];
const ROLES = {
  buyer: 'buyer',
  coBuyer: 'additional_buyer',
  seller: 'seller',
  otherAgent: 'other_agent',
  lender: 'loan_officer',
};

let server;
beforeAll(async () => {
  const ahead = Date.parse('2027-03-03T15:00:00Z') - Date.now();
  const clock = () => new Date(Date.now() + ahead).toISOString();
  server = await startProduct({ clock, only: 'api', env: { LOG_LEVEL: 'error' } });
  server.product.startProjector();
});
afterAll(() => server?.stop());

const timesRun = {};
const hasShown = {};

/** An office at work, so that the first random command already has something to give away. */
async function furnish({ world }, run, side) {
  const limit = side === 'seller' ? side : 'buyer';
  await run('addMember', { agent: 'agent', who: 'coordinator' });
  await run('addMember', { agent: 'agent', who: 'limitedCoordinator', side: limit });
  await run('create', { agent: 'agent', side });
  const { cards, documents } = world.deals[0];
  for (const [who, role] of Object.entries(ROLES)) await run('addPerson', { who, role });
  for (const audience of ['everyone', 'buyers', 'sellers', 'our-side']) {
    await run('addSharedStep', { audience });
    await run('uploadShared', { audience });
  }
  for (const kind of ['withdraw', 'newVersion']) await run(kind, { document: documents[1] });
  await run('newVersion', { document: documents[0] });
  for (const card of [cards[0], cards[2]]) await run('book', { card });
  for (const card of cards) await run('write', { card });
  await run('addTodo', { who: 'limitedCoordinator' });
  for (const kind of ['hidePlanStep', 'addNote', 'writeNote', 'review', 'sendDigests']) await run(kind);
  for (const [index, by] of ['agent', 'coordinator', 'limitedCoordinator'].entries())
    await run('copyLink', { card: cards[index], by });
  for (const who of ['limitedCoordinator', 'seller']) await run('takeFeed', { who });
}

async function play(generate, side) {
  const stage = await openStage(server);
  const story = [];
  const oneOf = (choices) => choices[generate(fc.nat, choices.length - 1)];
  const nameOf = (it) => it?.address ?? it?.who ?? it?.marker ?? it?.versions?.[0].name ?? it?.name ?? it;

  function pick(name, choices) {
    const choice = oneOf(choices);
    story.push(`${story.pop()} ${name}=${nameOf(choice)}`);
    return choice;
  }

  function run(kind, fixed = {}) {
    const way = oneOf(commandsOn(stage, pick)[kind]);
    const chosen = Object.entries({ ...way.on, ...fixed }).map(([name, it]) => `${name}=${nameOf(it)}`);
    story.push([kind, ...chosen].join(' '));
    return way.run(fixed);
  }

  /** One of those that have been given least, so that a short run holds every kind. */
  function nextKind() {
    const commands = Object.entries(commandsOn(stage, pick));
    for (const [kind] of commands) timesRun[kind] ??= 0;
    const possible = commands.filter(([, ways]) => ways.length > 0).map(([kind]) => kind);
    const fewest = Math.min(...possible.map((kind) => timesRun[kind]));
    // Once each has had its share, any order can come up.
    return oneOf(possible.filter((kind) => fewest >= 2 || timesRun[kind] === fewest));
  }

  async function check(options) {
    const faults = await inspect(stage, { ...options, hasShown });
    if (faults.length > 0) throw new Error(faults.join('\n'));
  }

  async function step(kind, fixed?) {
    const before = snapshot(stage);
    const admits = await run(kind, fixed);
    const losers = kind.startsWith('revoke') ? [THIEF] : losersSince(before, stage);
    const candidates = losers.length === 0 && story.length % 4 === 0 ? CAST : losers;
    const one = candidates.length > 0 ? [oneOf(candidates)] : [];
    await check({ before, admits, inFull: EVERY_READ ? [...CAST, THIEF] : one });
  }

  try {
    const empty = snapshot(stage);
    await furnish(stage, run, side);
    await check({ before: empty, inFull: EVERY_READ || side === SIDES[0] ? CAST : [] });
    // Chance alone seldom uncovers an earlier version, or limits a coordinator to the other side.
    const [document] = stage.world.deals[0].documents;
    await step('withdraw', { document, version: document.versions.at(-1) });
    await step('limitMember', {
      agent: 'agent',
      who: 'limitedCoordinator',
      side: side === 'seller' ? 'buyer' : 'seller',
    });
    for (let turn = 0; turn < COMMANDS; turn++) {
      const kind = nextKind();
      await step(kind);
      timesRun[kind]++;
    }
    // Else the next sequence would also get this one's mail.
    while (stage.world.deals.some(({ deleted }) => !deleted)) await run('delete');
    await stage.deliverMail();
  } catch (cause) {
    throw new Error(`${cause.message}\n\nafter these commands:\n${story.join('\n')}`, { cause });
  }
}

test('nobody sees more than the model allows, and only a share or being added widens what they see', {
  timeout: SEQUENCES * COMMANDS * 10_000,
}, async () => {
  let sequence = 0;
  await fc.assert(
    fc.asyncProperty(fc.gen(), (generate) => play(generate, SIDES[sequence++ % SIDES.length])),
    // Shrinking would take minutes. A failure lists its commands instead.
    { seed: SEED, numRuns: SEQUENCES, unbiased: true, endOnFailure: true },
  );
  const keysOf = (counts, isWanted) => Object.keys(counts).filter((key) => isWanted(counts[key]));
  expect({
    commandsHardlyRun: keysOf(timesRun, (times) => times < 2),
    readsThatNeverShowedASecret: keysOf(hasShown, (shown) => !shown),
  }).toEqual({ commandsHardlyRun: [], readsThatNeverShowedASecret: [] });
});
