import type { DomainEvent } from '../aggregate.ts';
import type { CalendarDate } from '../calendar/dates.ts';
import type { Contract, Property } from './contract.ts';
import type { Contact, Party, Side } from './party.ts';
import type { DateCause, StepStatus } from './step.ts';

/** Events hold computed results, never a rule to run again: a fold needs no calendar and no plan. */
export type ContractEvent =
  /** An accepted offer is now tracked, with the steps and due dates that its plan gave. */
  | DomainEvent<
      'ContractCreated',
      Pick<
        Contract,
        | 'id'
        | 'agent'
        | 'side'
        | 'property'
        | 'acceptanceDate'
        | 'salePriceCents'
        | 'parties'
        | 'plan'
        | 'steps'
      >
    >
  /** The address or its time zone had been entered wrongly. */
  | DomainEvent<'PropertyCorrected', Partial<Property>>
  /** The acceptance date had been entered wrongly. Steps that moved with it have events of their own. */
  | DomainEvent<'AcceptanceDateCorrected', { acceptanceDate: CalendarDate }>
  /** The price was entered, mended or cleared. */
  | DomainEvent<'SalePriceCorrected', { salePriceCents: number | null }>
  /** The side that the agent represents had been entered wrongly. */
  | DomainEvent<'SideCorrected', { side: Side }>
  /** Someone joined the contract. */
  | DomainEvent<'PartyAdded', Party>
  /** A party's name, e-mail or phone changed. The old address loses its access. */
  | DomainEvent<'PartyUpdated', { partyId: string } & Partial<Contact>>
  /** Someone left the contract, and lost their access. */
  | DomainEvent<'PartyRemoved', { partyId: string }>
  /** Work on a step began, ended or was taken back; or the day it ended was mended. */
  | DomainEvent<'StepStatusUpdated', { stepId: string; status: StepStatus; completedOn: CalendarDate | null }>
  /** A due date moved. On the closing step, that is the closing date. */
  | DomainEvent<'StepRescheduled', { stepId: string; dueDate: CalendarDate; cause: DateCause }>
  /** What everyone reads about a step changed. */
  | DomainEvent<'StepCommented', { stepId: string; comments: string }>
  /** What only the team reads about a step changed. */
  | DomainEvent<'StepNoted', { stepId: string; internalNote: string }>
  /** Every step is done. */
  | DomainEvent<'ContractClosed', { closedOn: CalendarDate }>
  /** The day on which a closed contract really closed was mended. */
  | DomainEvent<'ClosingDayCorrected', { closedOn: CalendarDate }>
  /** A step of a closed contract is open again. */
  | DomainEvent<'ContractReopened', Record<string, never>>
  /** The contract was deleted: it leaves lists and mail, and stays in the log. */
  | DomainEvent<'ContractArchived', { notes: string }>;
