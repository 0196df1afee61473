// A reading is not stored. Its caller holds it as a signed receipt, so that history need not trust the browser.
import type { Contract } from '#domain/contracts/contract.ts';
import type { ContractEvent } from '#domain/contracts/events.ts';
import type { Body, Receipt } from '#domain/contracts/read-values/read-value.ts';
import { recordReading } from '#domain/contracts/read-values/record-reading.ts';
import { accept, type Decision, refuseField } from '#domain/decision.ts';
import type { PlanStep } from '#domain/plans/plan.ts';
import { openToken, type Signing, signToken } from './signed-token.ts';

const VALID_MS = 7 * 24 * 60 * 60 * 1000;

const INVALID = refuseField(
  'receipt',
  'The receipt of this reading has expired, or is not for this request. Read the file again, or save without it',
);

/** Who may use a receipt, and for what: an amendment of that contract, or with null a new contract. */
interface Holder {
  email: string;
  amends: string | null;
}

export function signReceipt(deps: Signing, { email, amends }: Holder, receipt: Receipt): Promise<string> {
  return signToken(deps, [email, amends], { receipt }, VALID_MS);
}

async function openReceipt(
  deps: Signing,
  { email, amends }: Holder,
  token: string,
): Promise<Receipt | undefined> {
  return (await openToken<{ receipt: Receipt }>(deps, [email, amends], token))?.receipt;
}

interface Saving {
  input: Body & { receipt?: string | undefined; file_name?: string | undefined };
  events: ContractEvent[];
  /** For its steps. A new contract is as the events leave it. */
  contract: Contract | null;
  /** Those of a new contract's plan that apply to it. */
  planSteps?: readonly PlanStep[] | undefined;
}

/** Adds the record of the request's reading to its events. A repeated request has none, and gets none. */
export async function withReading(
  deps: Signing,
  holder: Holder,
  { input, events, contract, planSteps }: Saving,
): Promise<Decision<ContractEvent>> {
  if (input.receipt === undefined || events.length === 0 || !contract) return accept(...events);
  const receipt = await openReceipt(deps, holder, input.receipt);
  return receipt ? accept(...events, recordReading(receipt, input, contract, events, planSteps)) : INVALID;
}
