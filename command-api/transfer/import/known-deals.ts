import { type Side, sidesOverlap } from '#domain/side.ts';
import type { DealDates } from '#domain/transfer/differences.ts';
import { type Deal, keysOf, placeKeysOf } from '#domain/transfer/same-deal.ts';
import type { Database } from '#projections/database.ts';
import {
  findOfficeDeals,
  findStoredDeals,
  type OfficeDeal,
  type StoredDeal,
} from '#projections/transfer/stored-deals.ts';
import type { RowIdentity } from './row-identity.ts';

export interface Twin {
  note: string;
  /** Null where the caller may not open it. */
  contractId: string | null;
  /** Absent if the caller may not read them. For a stored contract, deadlines are not included. */
  dates?: DealDates;
  /** As in "Feb 5 on the contract". */
  there: string;
}

export const ALREADY_HERE = 'This contract is already here';

/** The agent's contracts and the file's earlier rows, for finding duplicate rows. For a broker, also the office's files. */
export class KnownDeals {
  readonly #twins = new Map<string, Twin>();
  readonly #rows = new Map<string, Twin>();
  readonly #atPlace = new Map<string, Twin>();
  readonly #inOffice = new Map<string, OfficeDeal[]>();
  readonly #loaded = { dates: new Set<string>(), numbers: new Set<string>() };
  readonly #db: Database;
  readonly #agent: string;
  readonly #callersSide: Side;
  readonly #supervised: string | undefined;

  /** `supervised` is the agent's brokerage, if the caller is its broker. Nobody else may learn of its files. */
  constructor(db: Database, agent: string, callersSide: Side, supervised?: string) {
    this.#db = db;
    this.#agent = agent;
    this.#callersSide = callersSide;
    this.#supervised = supervised;
  }

  /** Also looks up by id, which finds an imported contract whose address or date was corrected since. */
  async load(
    rows: readonly { earlierIds: string[]; input?: Deal | undefined; accepted: string | null }[],
  ): Promise<void> {
    if (rows.length === 0) return;
    const unseen = (loaded: Set<string>, values: string[]): string[] =>
      values.filter((value) => !loaded.has(value) && loaded.add(value));
    const dates = unseen(
      this.#loaded.dates,
      rows.flatMap(({ accepted }) => accepted ?? []),
    );
    const houseNumbers = unseen(
      this.#loaded.numbers,
      rows.flatMap(({ input }) => input?.address.split(' ')[0] ?? []),
    );
    const ids = rows.flatMap(({ earlierIds }) => earlierIds);
    const stored = await findStoredDeals(this.#db, this.#agent, { ids, dates, houseNumbers });
    for (const contract of stored) {
      const twin = this.#twinOf(contract);
      const keys = contract.agent_email === this.#agent ? keysOf(contract) : [];
      for (const key of [contract.contract_id, ...keys]) this.#twins.set(key, twin);
      this.#addAtPlace(contract, twin);
    }
    if (!this.#supervised || dates.length === 0) return;
    const office = { brokerageId: this.#supervised, agent: this.#agent };
    for (const deal of await findOfficeDeals(this.#db, office, dates))
      for (const key of keysOf(deal)) this.#inOffice.set(key, [...(this.#inOffice.get(key) ?? []), deal]);
  }

  /** Two agents of an office can each have a file on one sale, but not for the same side. */
  findInOffice({ keys }: RowIdentity, side: Side): Twin | undefined {
    const file = keys
      .flatMap((key) => this.#inOffice.get(key) ?? [])
      .find((each) => sidesOverlap(each.side, side));
    if (!file) return undefined;
    const note = `Another agent's file${file.file_number ? ` ${file.file_number}` : ''} is this deal, for the same side`;
    return { note, contractId: null, there: 'on file' };
  }

  find({ keys, earlierIds }: RowIdentity): Twin | undefined {
    const mended = this.#twins.get(earlierIds[0] ?? '');
    // A later copy of this row is a duplicate of the contract that this row was corrected into.
    if (mended) for (const key of keys) this.#rows.set(key, mended);
    return (
      mended ??
      [...keys, ...earlierIds].map((key) => this.#rows.get(key) ?? this.#twins.get(key)).find(Boolean)
    );
  }

  /** Another open deal on the property, which may be this one under a corrected acceptance date. */
  findOpenAt(deal: Deal): Twin | undefined {
    return placeKeysOf(deal).flatMap((key) => this.#atPlace.get(key) ?? [])[0];
  }

  addRow(line: number, deal: Deal, dates: DealDates): void {
    const twin = { note: `The same deal as row ${line}`, contractId: null, dates, there: `in row ${line}` };
    for (const key of keysOf(deal)) this.#rows.set(key, twin);
    this.#addAtPlace(deal, twin);
  }

  #addAtPlace(deal: Deal, twin: Twin): void {
    if (twin.dates?.status === 'Pending') for (const key of placeKeysOf(deal)) this.#atPlace.set(key, twin);
  }

  #twinOf(contract: StoredDeal): Twin {
    const { contract_id, agent_email, side, archived, closing, status } = contract;
    const there = 'on the contract';
    const hidden = (note: string): Twin => ({ note, contractId: null, there });
    if (agent_email !== this.#agent) return hidden('It was imported before, and then reassigned');
    if (archived) return hidden('It matches a deleted contract, which its agent can restore');
    if (!sidesOverlap(side, this.#callersSide))
      return hidden(`${ALREADY_HERE}, on the ${side} side, which you do not work on`);
    const dates = { acceptance: contract.contract_acceptance_date, closing, status, deadlines: [] };
    return { note: ALREADY_HERE, contractId: contract_id, dates, there };
  }
}
