import type { Random } from '../random.ts';
import type { Kind } from './kinds.ts';

export interface Planned {
  kind: Kind;
  lastsMs: number;
}

/** Faults that strike together. The product must recover before the next round. */
type Round = Planned[];

const SHORT_MS = [300, 2000] as const;
/** Past the five seconds or so after which the product gives up on a store. */
const LONG_MS = [5500, 7500] as const;
const BRIEF_MS = 600;

const comesAlone = ({ part, aimsAtMail }: Kind): boolean => part === 'all' || aimsAtMail === true;

function canJoin(round: Round, joining: Kind): boolean {
  return !comesAlone(joining) && round.every(({ kind }) => kind.part !== joining.part && !comesAlone(kind));
}

/** Every kind comes once, in a shuffled order, before any comes again. */
export function schedule(kinds: readonly Kind[], count: number, random: Random): Round[] {
  const decks = Array.from({ length: Math.ceil(count / kinds.length) }, () => random.shuffled(kinds));
  const rounds: Round[] = [];
  for (const kind of decks.flat().slice(0, count)) {
    const [least, most] = random.chance(0.12) ? LONG_MS : SHORT_MS;
    const planned = { kind, lastsMs: random.between(least, most) };
    const last = rounds.at(-1);
    if (last && canJoin(last, kind) && random.chance(0.35)) last.push(planned);
    else rounds.push([planned]);
  }
  return rounds;
}

/** Each kind once, for a moment, and two at a time where they can be. */
export function briefSchedule(kinds: readonly Kind[]): Round[] {
  const rounds: Round[] = [];
  for (const kind of kinds) {
    const planned = { kind, lastsMs: BRIEF_MS };
    const round = rounds.find((each) => each.length === 1 && canJoin(each, kind));
    if (round) round.push(planned);
    else rounds.push([planned]);
  }
  return rounds;
}
