import type { SealChain, SealEvent } from '#domain/audit/seals/chain.ts';
import type { Brokerage, BrokerageEvent } from '#domain/brokerages/brokerage.ts';
import type { Register, RegisterEvent } from '#domain/brokerages/register.ts';
import type { Activity, ActivityEvent } from '#domain/contracts/activity/activity.ts';
import type { Contract } from '#domain/contracts/contract.ts';
import type { ContractEvent } from '#domain/contracts/events.ts';
import type { Account, AccountEvent } from '#domain/identity/account.ts';
import type { Library, LibraryEvent } from '#domain/messages/templates/library.ts';
import type { SavedPlan, SavedPlanEvent } from '#domain/plans/saved/saved-plan.ts';
import { type Repository, unlessUnreadable } from './repository.ts';
import { accountIdOf } from './streams.ts';

export type Contracts = Repository<Contract | null, ContractEvent>;
type Activities = Repository<Activity, ActivityEvent>;
export type SavedPlans = Repository<SavedPlan | null, SavedPlanEvent>;
export type Brokerages = Repository<Brokerage | null, BrokerageEvent>;
type Registers = Repository<Register, RegisterEvent>;
type Libraries = Repository<Library | null, LibraryEvent>;
export type Accounts = Repository<Account | null, AccountEvent>;

export interface Repositories {
  contracts: Contracts;
  activities: Activities;
  accounts: Accounts;
  plans: SavedPlans;
  brokerages: Brokerages;
  registers: Registers;
  libraries: Libraries;
  seals: Repository<SealChain, SealEvent>;
}

/** Throws on an unreadable account. Use it where treating the account as absent would do harm or mislead. */
export function loadAccountOrFail(accounts: Accounts, email: string): Promise<Account | null> {
  return accounts.load(accountIdOf(email));
}

/** Treats an unreadable account as absent: it supplies no name or right, but its contracts still open. */
export function loadAccount(accounts: Accounts, email: string): Promise<Account | null> {
  return unlessUnreadable(loadAccountOrFail(accounts, email));
}

/** Treats an unreadable brokerage as absent, so that it grants no rights. */
export async function brokerageOf(brokerages: Brokerages, { filing }: Contract): Promise<Brokerage | null> {
  return filing && unlessUnreadable(brokerages.load(filing.brokerageId));
}
