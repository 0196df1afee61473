import type { PartyRole } from '#domain/contracts/party.ts';
import type { StepRecord } from '#domain/contracts/record.ts';
import { isDone } from '#domain/contracts/step.ts';
import { BOOK_INSPECTION } from '#domain/plans/working-targets.ts';

export interface Visit {
  title: string;
  minutes: number;
  /** Who comes, beside the agent and their clients. */
  roles: PartyRole[];
  /** The lender and the title company send these, and only the agent lets them in. */
  withoutClients?: true;
}

const INSPECTION: Visit = { title: 'Home inspection', minutes: 180, roles: ['inspector'] };
const APPRAISAL: Visit = { title: 'Appraisal', minutes: 60, roles: [], withoutClients: true };
const SIGNING: Visit = { title: 'Signing', minutes: 60, roles: ['title_company', 'escrow_officer'] };
const WALKTHROUGH: Visit = { title: 'Final walkthrough', minutes: 30, roles: [] };

/** What can be booked in one press, whatever steps the contract has. */
export const USUAL_VISITS: readonly Visit[] = [INSPECTION, APPRAISAL, WALKTHROUGH, SIGNING];

/** By the ids of the built-in plans' steps, which their copies keep. */
const VISITS = new Map<string, Visit>([
  [BOOK_INSPECTION.id, INSPECTION],
  ['inspection', INSPECTION],
  ['further-inspections', { ...INSPECTION, title: 'Further inspection', minutes: 60 }],
  ['appraisal-ordered', APPRAISAL],
  ['appraisal', APPRAISAL],
  ['survey', { ...APPRAISAL, title: 'Survey' }],
  ['walkthrough', WALKTHROUGH],
]);

type Step = Pick<StepRecord, 'step_id' | 'title' | 'role'>;

/** Arizona and Washington have only the period's end, when repairs are asked for. An office's own step has only its title. */
function standInForInspection(steps: readonly Step[]): Step | undefined {
  if (steps.some(({ step_id }) => step_id === 'inspection')) return undefined;
  return steps.find(
    ({ step_id, title }) =>
      step_id === 'repair-request' || (!VISITS.has(step_id) && /^(home )?inspection/i.test(title)),
  );
}

/** The appointment that one of a contract's steps usually needs, if any. */
export function visitFor({ step_id, role }: Step, steps: readonly Step[]): Visit | undefined {
  if (role === 'closing' || role === 'signing') return SIGNING;
  return step_id === standInForInspection(steps)?.step_id ? INSPECTION : VISITS.get(step_id);
}

/** The open step that asks for nothing but the booking of a new appointment with this title. */
export function stepDoneByBooking(title: string, steps: readonly StepRecord[]): StepRecord | undefined {
  if (title.trim() !== INSPECTION.title) return undefined;
  return steps.find((step) => step.step_id === BOOK_INSPECTION.id && !isDone(step));
}
