import { addDays, type CalendarDate } from '#domain/calendar/dates.ts';
import { type ContractRecord, toRecord } from '#domain/contracts/record.ts';
import { schedulePlan } from '#domain/contracts/schedule/schedule-plan.ts';
import type { Step } from '#domain/contracts/step.ts';
import { ARIZONA } from '#domain/plans/states/arizona.ts';
import { isWorkingTarget } from '#domain/plans/working-targets.ts';

export const SAMPLE_DAYS = 35;

const AGENT = 'agent@example.com';

/** The contract's deadlines tell the story, so the office's own aims are left out. */
const PLAN = { ...ARIZONA, steps: ARIZONA.steps.filter((step) => !isWorkingTarget(step)) };

const COMMENTS: Record<string, string> = {
  'earnest-money': 'Receipt is with the title company.',
  'repair-request': 'The buyer asks for a new water heater.',
  'seller-response': 'The seller will replace the water heater.',
  'loan-approval': 'The appraisal came in at the contract price.',
};

function asOf(today: CalendarDate, isClosed: boolean, step: Step): Step {
  if (step.dueDate < today || isClosed || step.role === 'acceptance')
    return { ...step, status: 'Completed', completedOn: step.dueDate, comments: COMMENTS[step.id] ?? '' };
  return step.dueDate <= addDays(today, 4) ? { ...step, status: 'In-progress' } : step;
}

/** A made-up purchase in Arizona, as its buyer would see it on `today` if nothing ran late. */
export function sampleContract(acceptance: CalendarDate, today: CalendarDate): ContractRecord {
  const closing = addDays(acceptance, SAMPLE_DAYS);
  const isClosed = today >= closing;
  const createdAt = `${acceptance}T00:00:00.000Z`;
  return toRecord(
    {
      id: 'sample',
      version: 1,
      agent: { email: AGENT, name: null, phone: null },
      side: 'buyer',
      property: {
        address: '1420 Example Lane',
        apartment: null,
        city: 'Phoenix',
        state: 'AZ',
        zipcode: '85018',
        timeZone: 'America/Phoenix',
      },
      acceptanceDate: acceptance,
      salePriceCents: 48_500_000,
      representations: [],
      saleDays: [],
      parties: [],
      addressesAdded: [],
      shutOut: [],
      readmitted: [],
      clientReminders: true,
      imported: false,
      earnestMoneyCents: null,
      mlsNumber: null,
      escrowNumber: null,
      plan: { ...PLAN, financing: null, hoa: false },
      steps: schedulePlan(PLAN, { acceptance, closing }).steps.map((step) => asOf(today, isClosed, step)),
      needed: [],
      leftOut: [],
      timeOfDay: null,
      removedSteps: [],
      documentsVersion: 0,
      sideAssumed: false,
      amendments: [],
      documents: [],
      cancellation: null,
      cancelledAt: null,
      filing: null,
      status: isClosed ? 'Closed' : 'Pending',
      closedOn: isClosed ? closing : null,
      archive: null,
      createdBy: AGENT,
      createdAt,
      updatedBy: AGENT,
      updatedAt: createdAt,
    },
    'buyer',
  );
}
