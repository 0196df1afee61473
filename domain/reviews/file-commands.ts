// A broker's rulings on one file: its items and its hold.
import { checklistOf } from '../contracts/checklist/checklist.ts';
import type { ChecklistEvent, Ruling } from '../contracts/checklist/events.ts';
import { REQUEST_PREFIX } from '../contracts/checklist/requirements.ts';
import type { CommandContext, Supervision } from '../contracts/command-context.ts';
import type { Contract } from '../contracts/contract.ts';
import { CONTRACT_DELETED, refuseWithout } from '../contracts/rights.ts';
import { accept, type Decision, type Refused, refuse, refuseField } from '../decision.ts';
import { refuseConflicts } from '../merge.ts';
import { MAX_ITEMS, type RequestInput, type WaiveInput } from './input.ts';

type Outcome = Decision<ChecklistEvent>;

const NO_SUCH_ITEM = refuseField('item_id', "This contract's checklist has no such item");

/** Why the caller cannot rule on this file's documents, if they cannot. */
export function refuseRuling(contract: Contract, context: Supervision): Refused | undefined {
  return refuseWithout('supervise', contract, context) ?? (contract.archive ? CONTRACT_DELETED : undefined);
}

const rulingBy = ({ email, now }: Supervision, reason: string): Ruling => ({ by: email, at: now, reason });

/** Where another broker got there first, the second reason must not vanish without a word. */
function repeating({ reason: theirs }: Ruling, yours: string): Outcome {
  return theirs === yours ? accept() : refuseConflicts([{ field: 'reason', label: 'Reason', theirs, yours }]);
}

export function waiveItem(
  contract: Contract,
  { item_id, reason }: WaiveInput,
  context: Supervision,
): Outcome {
  const refused = refuseRuling(contract, context);
  if (refused) return refused;
  const item = checklistOf(contract).items.find(({ id }) => id === item_id);
  if (!item) return NO_SUCH_ITEM;
  if (item.ruling?.kind === 'waived') return repeating(item.ruling, reason);
  const data = { itemId: item.id, name: item.name, ...rulingBy(context, reason) };
  return accept({ type: 'ChecklistItemWaived', data });
}

export function requestDocument(
  contract: Contract,
  { item_id, name, reason }: RequestInput,
  context: Supervision & CommandContext,
): Outcome {
  const refused = refuseRuling(contract, context);
  if (refused) return refused;
  const { items } = checklistOf(contract);
  const request = (itemId: string, itemName: string): Outcome =>
    accept({ type: 'DocumentRequested', data: { itemId, name: itemName, ...rulingBy(context, reason) } });

  if (!item_id === !name) return refuseField('name', 'Give either the name of a document, or an item_id');
  const item = items.find((each) => each.id === item_id || each.name.toLowerCase() === name?.toLowerCase());
  if (!item) {
    if (!name) return NO_SUCH_ITEM;
    if (items.filter(({ source }) => source === 'broker').length >= MAX_ITEMS)
      return refuseField('name', `At most ${MAX_ITEMS} documents can be asked for on one file`);
    return request(REQUEST_PREFIX + context.newId(), name);
  }
  if (item.state !== 'missing' && item.state !== 'waived')
    return refuse('conflict', `${item.name} is on file already. Return it, if it will not do`);
  const isRepeat = item.ruling?.kind === 'requested' && item.ruling.reason === reason;
  return isRepeat ? accept() : request(item.id, item.name);
}

/** A deleted contract can be held too, since it is still on file. */
export function placeHold(contract: Contract, reason: string, context: Supervision): Outcome {
  const hold = contract.filing?.hold;
  return (
    refuseWithout('supervise', contract, context) ??
    (hold ? repeating(hold, reason) : accept({ type: 'HoldPlaced', data: rulingBy(context, reason) }))
  );
}

export function liftHold(contract: Contract, reason: string, context: Supervision): Outcome {
  return (
    refuseWithout('supervise', contract, context) ??
    (contract.filing?.hold ? accept({ type: 'HoldLifted', data: { reason } }) : accept())
  );
}
