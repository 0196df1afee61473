import { OVERTAKEN, type SealChain, type SealRecord } from '#domain/audit/seals/chain.ts';
import { dateOfSealMadeAt, type Finding, type Statement, type Subject } from '#domain/audit/seals/seal.ts';
import type { Instant } from '#domain/calendar/dates.ts';
import type { Refused } from '#domain/decision.ts';
import { StoreUnavailable } from '#event-store/event-store.ts';
import { keyedMutex } from '#event-store/keyed-mutex.ts';
import type { Executed } from '#event-store/repository.ts';
import type { Database } from '#projections/database.ts';
import { unlessRefused } from '../../errors.ts';
import { type Asker, issueSeal, type SealDependencies } from './issue-seal.ts';
import { readSealFile } from './seal-files.ts';
import { sealHash } from './seal-hash.ts';
import { takeInventory } from './take-inventory.ts';

const VIEWS_WAIT_MS = 10_000;
const ATTEMPTS = 3;

const oneAtATime = keyedMutex();

/** The stored statement of a seal, if it is the one that the log records. */
export async function statementOf(
  db: Database,
  subjectId: string,
  { hash }: Pick<SealRecord, 'hash'>,
): Promise<{ statement: Statement; content: string } | undefined> {
  const content = (await readSealFile(db, subjectId, hash)) ?? '';
  try {
    const statement: Statement = JSON.parse(content);
    return sealHash(statement) === hash ? { statement, content } : undefined;
  } catch {
    return undefined;
  }
}

const lostFile = ({ number }: SealRecord): Finding => ({
  kind: 'chain',
  contract: null,
  problem: `The server's copy of seal ${number} is missing or altered, so the records could not be compared with it. Check your own copy.`,
});

async function attempt(
  deps: SealDependencies,
  subject: Subject,
  at: Instant,
  asker: Asker,
): Promise<Executed<SealChain> | Refused> {
  const { db, store, views, seals } = deps;
  if (!(await views.reach(await store.head(), VIEWS_WAIT_MS)))
    throw new StoreUnavailable('the views are behind the log');
  const last = (await seals.load(subject.id)).seals.at(-1);
  const previous = last && (await statementOf(db, subject.id, last))?.statement;
  const number = (last?.number ?? 0) + 1;
  const findings = last && !previous ? [lostFile(last)] : [];
  const inventory = await takeInventory(deps, { subject, number, previous, findings });
  return issueSeal(
    deps,
    { subject, number, sealed_at: at, previous: last?.hash ?? null, ...inventory },
    asker,
  );
}

/** Makes a subject's next seal. */
export function sealRecords(
  deps: SealDependencies,
  subject: Subject,
  asker: Asker,
): Promise<Executed<SealChain>> {
  const at = dateOfSealMadeAt(deps.clock());
  return oneAtATime(subject.id, async () => {
    for (let attempts = 1; ; attempts++) {
      const outcome = await attempt(deps, subject, at, asker);
      // Another process may have sealed meanwhile.
      if (outcome !== OVERTAKEN || attempts === ATTEMPTS) return unlessRefused(outcome);
    }
  });
}
