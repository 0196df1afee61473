import type { DomainEvent } from '../aggregate.ts';
import type { CalendarDate, Instant } from '../calendar/dates.ts';
import type { Audience, StepDescription } from '../plans/plan.ts';
import type { Side } from '../side.ts';
import type { Amendment } from './amend/amendment.ts';
import type { Cancellation } from './cancellation.ts';
import type { ChecklistEvent } from './checklist/events.ts';
import type {
  Blanks,
  ChosenPlan,
  Contract,
  FileDetails,
  NeededStep,
  Property,
  TimeOfDay,
} from './contract.ts';
import type { DocumentEvent } from './document-events.ts';
import type { Party } from './party.ts';
import type { DocumentReading } from './read-values/read-value.ts';
import type { DateCause, Step, StepStatus } from './step.ts';

interface SignOff {
  by: string;
  at: Instant;
  note: string;
  reviewedVersion: number;
  /** Absent in format 1, where a sign-off was the only review that a document got. */
  approvesDocuments?: false;
}

type Creation = Pick<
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
  | keyof FileDetails
> &
  Partial<Blanks & Pick<Contract, 'sideAssumed'>>;

/** Events hold computed results, never a rule to run again: a fold needs no calendar and no plan. */
export type ContractEvent =
  | DocumentEvent
  | ChecklistEvent
  /** An accepted offer is now tracked, with the steps and due dates that its plan gave. */
  | DomainEvent<'ContractCreated', Creation>
  /** Its creator resubmitted the new contract with corrections, which replace the original data. */
  | DomainEvent<'CreationCorrected', Creation>
  /** It came from a row of a spreadsheet, with some steps already done on days that nobody knows. */
  | DomainEvent<'ContractImported', { fileName: string | null; line: number; doneStepIds: string[] }>
  /** The creation or amendment that it follows was read from a file. It holds each value, and any saved instead. */
  | DomainEvent<'DocumentRead', DocumentReading>
  /** The address or its time zone had been entered wrongly. */
  | DomainEvent<'PropertyCorrected', Partial<Property>>
  /** The acceptance date had been entered wrongly. Steps that moved with it have events of their own. */
  | DomainEvent<'AcceptanceDateCorrected', { acceptanceDate: CalendarDate }>
  /** The price was entered, corrected or cleared. */
  | DomainEvent<'SalePriceCorrected', { salePriceCents: number | null }>
  /** The earnest money, the MLS number or the escrow number was entered, corrected or cleared. */
  | DomainEvent<'FileDetailsUpdated', Partial<FileDetails>>
  /** The side that the agent represents had been entered wrongly. What was for `our-side` is now for `clients`. */
  | DomainEvent<'SideCorrected', { side: Side; clients?: Audience }>
  /** Someone joined the contract. */
  | DomainEvent<'PartyAdded', Party>
  /** A party's name, e-mail, phone or role changed. The old address loses its access. */
  | DomainEvent<
      'PartyUpdated',
      { partyId: string } & Partial<Pick<Party, 'role' | 'label' | 'name' | 'email' | 'phone'>>
    >
  /** Someone left the contract, and lost their access. */
  | DomainEvent<'PartyRemoved', { partyId: string }>
  /** The owner of a party's address chose "This is not me". The address loses its access, in every role. */
  | DomainEvent<'AddressShutOut', { email: string }>
  /** The team gave such an address its access back. Its old links stay ended. */
  | DomainEvent<'AddressReadmitted', { email: string }>
  /** The team turned one party's reminders on or off. */
  | DomainEvent<'PartyRemindersSwitched', { partyId: string; on: boolean }>
  /** Reminders to everyone outside the team were turned on or off. Each party's own switch is kept. */
  | DomainEvent<'ClientRemindersSwitched', { on: boolean }>
  /** The other side's agent was allowed to set the status and comments of steps, or is no longer. */
  | DomainEvent<'StepUpdatesSwitched', { partyId: string; on: boolean }>
  /** A step's status changed, or its completion date was corrected. */
  | DomainEvent<'StepStatusUpdated', { stepId: string; status: StepStatus; completedOn: CalendarDate | null }>
  /** A due date moved. On the closing step, that is the closing date. */
  | DomainEvent<
      'StepRescheduled',
      { stepId: string; cause: DateCause } & Pick<Step, 'dueDate' | 'pinned' | 'explanation'>
    >
  /** The plan, financing or HOA changed, or the steps were checked against the form. Step events follow. */
  | DomainEvent<'PlanChanged', ChosenPlan>
  /** These deadlines need a date from the signed contract. One that was needed already is replaced. */
  | DomainEvent<'DatesRequested', { steps: NeededStep[] }>
  /**
   * These deadlines are no longer needed: the team left out `leftOut`, and others went with them or the plan.
   */
  | DomainEvent<'DatesWaived', { steps: { id: string; title: string }[]; leftOut: string[] }>
  /** The Time of Day Deadline was requested, entered, or removed with its plan. Step events follow. */
  | DomainEvent<'TimeOfDayUpdated', { timeOfDay: TimeOfDay | null }>
  /** A step was added at `index` (from 0): a custom step, or one that had been waiting for a date. */
  | DomainEvent<'StepAdded', { step: Step; index: number }>
  /** A step's wording, audience or timing changed. */
  | DomainEvent<
      'StepRedefined',
      { stepId: string } & Partial<StepDescription & Pick<Step, 'timing' | 'rule' | 'dueTime'>>
    >
  /** A step does not belong on this contract. */
  | DomainEvent<'StepRemoved', { stepId: string }>
  /** The steps are shown in another order. No date depends on it. */
  | DomainEvent<'StepsReordered', { stepIds: string[] }>
  /** Both sides signed new terms. It sets the price; each date that it moved follows as an event of its own. */
  | DomainEvent<'ContractAmended', Amendment>
  /** The deal fell through. */
  | DomainEvent<'ContractCancelled', Cancellation>
  /** More became known about a cancellation, such as where the earnest money went. */
  | DomainEvent<'CancellationCorrected', Cancellation>
  /** A cancelled deal is on again. */
  | DomainEvent<'ContractReinstated', { reason: string }>
  /** What everyone reads about a step changed. */
  | DomainEvent<'StepCommented', { stepId: string; comments: string }>
  /** What only the team reads about a step changed. */
  | DomainEvent<'StepNoted', { stepId: string; internalNote: string }>
  /** Every step is done. */
  | DomainEvent<'ContractClosed', { closedOn: CalendarDate }>
  /** A closed contract's actual closing date was corrected. */
  | DomainEvent<'ClosingDayCorrected', { closedOn: CalendarDate }>
  /** A step of a closed contract is open again. */
  | DomainEvent<'ContractReopened', Record<string, never>>
  /** The contract was deleted: it leaves lists and mail, and stays in the log. */
  | DomainEvent<'ContractArchived', { notes: string }>
  /** A deleted contract is back in lists and mail. */
  | DomainEvent<'ContractRestored', Record<string, never>>
  /** It now belongs to its agent's brokerage, whose brokers can see it. */
  | DomainEvent<'ContractFiled', { brokerageId: string; brokerageName: string }>
  /** It got its number from the brokerage's register. */
  | DomainEvent<'FileNumberAssigned', { fileNumber: string }>
  /** A broker signed off the contract as it stood at a version. */
  | DomainEvent<'ContractReviewed', SignOff>
  /** A broker gave it to another agent. The former agent and their team lose their access. */
  | DomainEvent<'ContractReassigned', { agentEmail: string; reason: string }>
  /** A broker let it leave the brokerage, whose brokers lose their access. */
  | DomainEvent<'ContractReleased', { reason: string }>;
