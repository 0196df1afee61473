// A client may send a contract back whole. Fields that the route does not apply must be unchanged.
import type { FastifyContextConfig, FastifyRequest } from 'fastify';
import type { Instant } from '#domain/calendar/dates.ts';
import type { Contract } from '#domain/contracts/contract.ts';
import type { ContractRecord, StepRecord } from '#domain/contracts/record.ts';
import { explainedAnew } from '#domain/contracts/schedule/timeline.ts';
import { toShownRecord } from '#domain/contracts/shown-record.ts';
import type { Refused } from '#domain/decision.ts';
import { instant } from '#domain/input/date.ts';
import { loadAccount } from '#event-store/repositories.ts';
import { accountIdOf } from '#event-store/streams.ts';
import { contractAt } from '#projections/contracts/past-versions.ts';
import type { Dependencies } from '../dependencies.ts';
import type { SentField } from '../http/api.ts';
import { refuseChanged, valueAt } from '../http/read-only.ts';
import { contractReply } from './schemas.ts';

const OF_THE_READING = ['updated_at', 'rights', 'agent_has_left', 'read_only_reason'];

export const TAKES_CONTRACT = {
  sentBack: contractReply,
  ignored: OF_THE_READING,
} satisfies FastifyContextConfig;

/** A new contract may be a copy of another. These fields are ignored and generated again. */
const MADE_ANEW = [
  'version',
  'created_at',
  'filing',
  'people.person_id',
  'steps.date_cause',
  'steps.pinned',
  'steps.explanation',
];

export const TAKES_NEW_CONTRACT = { ...TAKES_CONTRACT, ignored: [...TAKES_CONTRACT.ignored, ...MADE_ANEW] };

interface SentBack {
  /** The contract as the sender may have read it, and as the write would leave it. */
  versions: readonly (Contract | null)[];
  steps?: readonly { step_id?: string | undefined; step?: number | undefined }[] | undefined;
  fields?: readonly SentField[];
}

/** Reorders the record's steps to match the request's, so that the same path addresses both. */
function alignedTo(steps: SentBack['steps'] = [], record: ContractRecord): unknown {
  const find = ({ step_id, step }: (typeof steps)[number]): StepRecord | undefined =>
    record.steps.find((each) => (step_id === undefined ? each.step === step : each.step_id === step_id));
  return { ...record, steps: steps.map(find) };
}

export const readAt = ({ sent }: FastifyRequest): Instant | undefined =>
  instant('updated_at').safeParse(valueAt(sent.body, ['updated_at'])).data;

/** Refuses a read-only value that matches no version of the contract, rather than silently dropping it. */
export async function refuseUnapplied(
  { contracts, accounts }: Dependencies,
  request: FastifyRequest,
  { versions, steps, fields = request.sent.readOnly }: SentBack,
): Promise<Refused | undefined> {
  const [contract, ...others] = versions.filter((version) => version !== null);
  if (!contract || fields.length === 0) return undefined;
  const agent = await loadAccount(accounts, contract.agent.email);
  const shown = (version: Contract): unknown =>
    alignedTo(steps, toShownRecord(explainedAnew(version), 'agent', agent));
  const records = [contract, ...others].map(shown);
  if (!refuseChanged(request, fields, records)) return undefined;

  // Without `version`, `updated_at` dates the record. The agent's name and phone came from their account.
  const asOf = readAt(request);
  const read = asOf && (await contractAt(contracts, contract, { asOf }));
  const cards = (await accounts.events(accountIdOf(contract.agent.email))).flatMap(({ type, data }) =>
    type === 'AccountOpened' || type === 'ProfileUpdated'
      ? [{ agent_name: contract.agent.name ?? data.name, agent_phone: contract.agent.phone ?? data.phone }]
      : [],
  );
  return refuseChanged(request, fields, [...records, ...(read ? [shown(read)] : []), ...cards]);
}
