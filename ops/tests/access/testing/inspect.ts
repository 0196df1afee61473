// Compares what people can fetch with what the model allows, and with what they could fetch before.

import pLimit from 'p-limit';
import { A_MESSAGE } from './commands/messages.ts';
import { isContent } from './markers.ts';
import { allowed, CAST, insidersOf, outsideViewOf } from './model.ts';
import { perform, readsOn } from './reads.ts';
import { THIEF } from './stage.ts';

const byPerson = (valueFor) => Object.fromEntries([...CAST, THIEF].map((who) => [who, valueFor(who)]));
const emptySets = () => byPerson(() => new Set());
const lacking = (some, all) => [...some].filter((marker) => !all.has(marker));

/** What each person is allowed, and what they were last seen to have. */
export function snapshot({ world, seen = emptySets() }) {
  const may = byPerson((who) => allowed(world, who));
  return { may, seen, secrets: new Set(CAST.flatMap((who) => [...may[who]])) };
}

export const losersSince = (before, { world }) =>
  CAST.filter((who) => lacking(before.may[who], allowed(world, who)).length > 0);

/** The least that the main reads must show. Only the history shows an insider everything. */
const owedInMainReads = (world, who) =>
  world.deals
    .flatMap((deal) => (insidersOf(world, deal).includes(who) ? [deal.address] : outsideViewOf(deal, who)))
    .filter((marker) => !isContent(marker));

/**
 * Delivers the mail, makes everyone's main reads and every read of those `inFull`, and gives what is wrong.
 * Notes in `hasShown` whether each way of reading has ever shown a secret.
 */
export async function inspect(stage, { before, admits = undefined, inFull, hasShown }) {
  const { may } = snapshot(stage);
  const [seen, fetched] = [emptySets(), emptySets()];
  const faults = new Set();
  const secretsIn = (markers, who) => markers.filter((marker) => marker !== stage.addresses[who]);
  function report(who, what, markers) {
    const secrets = new Set(secretsIn(markers, who));
    if (secrets.size > 0) faults.add(`${who} ${what}: ${[...secrets].join(' ')}`);
  }

  // A mail may name what its reader has just lost, as that about a reassignment does.
  for (const { who, subject, markers } of await stage.deliverMail()) {
    report(who, `is mailed too much in "${subject}"`, lacking(lacking(markers, may[who]), before.may[who]));
    hasShown[subject === A_MESSAGE ? 'a message' : 'a digest'] ||= markers.some((marker) =>
      marker.includes('step'),
    );
    hasShown['an attachment'] ||= markers.some(isContent);
  }

  async function make(read) {
    const markers = await perform(read);
    for (const who of read.readers) {
      report(who, `sees too much in ${read.route}`, lacking(markers, may[who]));
      if (read.atMost) report(who, `prints too much in ${read.route}`, lacking(markers, read.atMost));
      for (const marker of markers) fetched[who].add(marker);
      if (read.main) for (const marker of markers) seen[who].add(marker);
      if (!read.oftenEmpty) hasShown[read.route] ||= secretsIn(markers, who).length > 0;
    }
  }
  const isDue = ({ main, once, route, readers }) =>
    main || (readers.some((who) => inFull.includes(who)) && !(once && hasShown[route]));
  // More at once would queue for the database, and on a busy machine time out.
  await pLimit(2).map(readsOn(stage).filter(isDue), make);

  for (const who of CAST) {
    const gained = lacking(seen[who], before.seen[who]).filter((marker) => before.secrets.has(marker));
    const unasked = gained.filter((marker) => !admits?.(who, marker));
    report(who, 'has gained, unasked', unasked);
    const owed = inFull.includes(who) ? may[who] : owedInMainReads(stage.world, who);
    report(who, 'cannot see', lacking(owed, fetched[who]));
  }
  stage.seen = seen;
  return [...faults].sort();
}
