import type { DomainEvent, Recorded } from '../aggregate.ts';
import { formatDate } from '../calendar/format.ts';
import type { ActivityEvent } from '../contracts/activity/activity.ts';
import type { Amendment } from '../contracts/amend/amendment.ts';
import { isChecklistEvent } from '../contracts/checklist/events.ts';
import type { Contract } from '../contracts/contract.ts';
import { type DocumentEvent, isDocumentEvent } from '../contracts/document-events.ts';
import type { ContractEvent } from '../contracts/events.ts';
import { contractAggregate } from '../contracts/evolve.ts';
import { type ContractRecord, toRecord } from '../contracts/record.ts';
import { formatAddress } from '../places/address.ts';
import { changesOf } from './changes.ts';
import type { HistoryEntry } from './entry.ts';
import { tellActivity } from './tell-activity.ts';
import { type Scene, type Telling, tellChange } from './tell-change.ts';
import { tellChecklist } from './tell-checklist.ts';
import { tellDocument } from './tell-documents.ts';

/** An event with the part of its envelope that a history shows. */
type Logged<Event extends DomainEvent> = Recorded<Event> & {
  id: string;
  commandId: string;
  actingFor: string | null;
};

function toEntry(event: Logged<DomainEvent>, { kind, sentence, why, text }: Telling): HistoryEntry {
  const { actor } = event;
  return {
    id: event.id,
    version: event.version,
    activity: null,
    type: event.type,
    kind,
    recorded_at: event.recordedAt,
    command_id: event.commandId,
    actor: { kind: actor.kind, email: actor.kind === 'user' ? actor.email : null },
    ...(actor.kind === 'user' && actor.key && { key: { key_id: actor.key.id, name: actor.key.name } }),
    acting_for: event.actingFor,
    recipient: null,
    sentence,
    why: why || null,
    ...(text && { text }),
    amendment: null,
    changes: [],
  };
}

function asPartOf({ id, signedOn, reason }: Amendment): Pick<HistoryEntry, 'amendment' | 'why'> {
  return {
    amendment: { amendment_id: id, signed_on: signedOn, reason },
    why: `Amendment signed ${formatDate(signedOn)}${reason ? `: ${reason}` : '.'}`,
  };
}

function tellCompared(
  event: Exclude<ContractEvent, DocumentEvent>,
  scene: Scene,
): Telling & Pick<Scene, 'changes'> {
  const told = isChecklistEvent(event)
    ? tellChecklist(event, scene.before, scene.after)
    : tellChange(event, scene);
  return { ...told, changes: scene.changes };
}

function saleAt(contract: Contract, { sale_price, agent_email }: ContractRecord): Pick<HistoryEntry, 'sale'> {
  const day = contract.saleDays.at(-1);
  if (day?.version !== contract.version) return {};
  const [address, file_number] = [formatAddress(contract.property), contract.filing?.fileNumber ?? null];
  return { sale: { closed_on: day.closedOn, address, sale_price, agent_email, file_number } };
}

function changeEntries(events: readonly Logged<ContractEvent>[]): HistoryEntry[] {
  let last: { contract: Contract; record: ContractRecord } | undefined;
  const amendments = new Map<string, Amendment>();
  return events.flatMap((event) => {
    const after = contractAggregate.evolve(last?.contract ?? null, event);
    if (!after) return [];
    const record = toRecord(after, 'agent');
    const before = last?.contract ?? after;
    const { changes, ...telling } = isDocumentEvent(event)
      ? tellDocument(event, before, after)
      : tellCompared(event, { before, after, changes: changesOf(event, last?.record, record) });
    last = { contract: after, record };

    if (event.type === 'ContractAmended') amendments.set(event.commandId, event.data);
    const amendment = amendments.get(event.commandId);
    const reading = event.type === 'DocumentRead' && { reading: event.data };
    return {
      ...toEntry(event, telling),
      changes,
      ...reading,
      ...saleAt(after, record),
      ...(amendment && asPartOf(amendment)),
    };
  });
}

function activityEntry(event: Logged<ActivityEvent>, changes: readonly HistoryEntry[]): HistoryEntry {
  const entry = { ...toEntry(event, tellActivity(event)), activity: event.version };
  if (event.type === 'HistoryExported') return { ...entry, version: event.data.version };
  const then = changes.findLast(({ recorded_at }) => recorded_at <= event.recordedAt);
  const recipient = 'email' in event.data ? event.data.email : null;
  return { ...entry, version: then?.version ?? 1, recipient };
}

/** A history's sort key: each change is followed by the activity that happened at its version. */
export type Place = [version: number, activity: number];

export const placeOf = ({ version, activity }: HistoryEntry): Place => [version, activity ?? 0];

export const comparePlaces = (one: Place, other: Place): number => one[0] - other[0] || one[1] - other[1];

/** A contract's changes, and the reminders and exports between them, oldest first. */
export function historyOf(
  events: readonly Logged<ContractEvent>[],
  activity: readonly Logged<ActivityEvent>[] = [],
): HistoryEntry[] {
  const changes = changeEntries(events);
  return [...changes, ...activity.map((event) => activityEntry(event, changes))].sort((one, other) =>
    comparePlaces(placeOf(one), placeOf(other)),
  );
}
