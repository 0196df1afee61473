import { sql } from 'kysely';
import { type Side, sidesOverlap } from '#domain/contract/party.ts';
import { type Deal, keysOf } from '#domain/import/same-deal.ts';
import type { Database } from '#projections/database.ts';

export interface Twin {
  note: string;
  /** Null where the caller may not open it. */
  contractId: string | null;
}

interface Stored extends Deal {
  contract_id: string;
  agent_email: string;
  side: Side;
  archived: boolean;
}

export const ALREADY_HERE = 'This contract is already here';

/** The agent's contracts, and the earlier rows of the file, that a row must not repeat. */
export class KnownDeals {
  readonly #twins = new Map<string, Twin>();
  readonly #rows = new Map<string, Twin>();
  readonly #datesLoaded = new Set<string>();
  readonly #db: Database;
  readonly #agent: string;
  readonly #callersSide: Side;

  constructor(db: Database, agent: string, callersSide: Side) {
    this.#db = db;
    this.#agent = agent;
    this.#callersSide = callersSide;
  }

  /** By id too, which finds an imported contract whose address or date has been corrected since. */
  async load(rows: readonly { id: string; input: Deal }[]): Promise<void> {
    if (rows.length === 0) return;
    const dates = rows
      .map(({ input }) => input.contract_acceptance_date)
      .filter((date) => !this.#datesLoaded.has(date));
    const { rows: stored } = await sql<Stored>`
      select contract_id, agent_email, side, archived, address, apartment, city, zipcode,
        acceptance_date as contract_acceptance_date
      from contract_summaries
      where contract_id = any(${rows.map(({ id }) => id)}::uuid[])
        or (agent_email = ${this.#agent} and acceptance_date = any(${dates}::date[]))
      order by archived desc`.execute(this.#db);
    for (const date of dates) this.#datesLoaded.add(date);
    for (const contract of stored) {
      const twin = this.#twinOf(contract);
      const keys = contract.agent_email === this.#agent ? keysOf(contract) : [];
      for (const key of [contract.contract_id, ...keys]) this.#twins.set(key, twin);
    }
  }

  find(id: string, keys: readonly string[]): Twin | undefined {
    return [...keys, id].map((key) => this.#rows.get(key) ?? this.#twins.get(key)).find(Boolean);
  }

  addRow(line: number, keys: readonly string[]): void {
    for (const key of keys) this.#rows.set(key, { note: `The same deal as row ${line}`, contractId: null });
  }

  #twinOf({ contract_id, agent_email, side, archived }: Stored): Twin {
    if (agent_email !== this.#agent)
      return { note: 'It was imported before, and then reassigned', contractId: null };
    if (archived)
      return { note: 'It matches a deleted contract, which its agent can restore', contractId: null };
    if (!sidesOverlap(side, this.#callersSide))
      return { note: `${ALREADY_HERE}, on the ${side} side, which you do not work on`, contractId: null };
    return { note: ALREADY_HERE, contractId: contract_id };
  }
}
