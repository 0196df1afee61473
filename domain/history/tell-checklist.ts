import { checklistOf } from '../contracts/checklist/checklist.ts';
import type { ChecklistEvent, Verdict } from '../contracts/checklist/events.ts';
import type { Contract } from '../contracts/contract.ts';
import { listed, quoted } from './change-wording.ts';
import type { Telling } from './tell-change.ts';

function versionOf({ documents }: Contract, { documentId, number }: Verdict): string {
  const version = documents.find(({ id }) => id === documentId)?.versions[number - 1];
  if (!version) throw new Error(`The document ${documentId} has no version ${number}.`);
  return `version ${number} of ${quoted(version.name)} (SHA-256 ${version.sha256})`;
}

function tellApplied(before: Contract, after: Contract): string {
  const [old = [], now = []] = [before, after].map((each) =>
    checklistOf(each).items.map(({ name }) => quoted(name)),
  );
  const [added, dropped] = [
    now.filter((name) => !old.includes(name)),
    old.filter((name) => !now.includes(name)),
  ];
  return [
    `Applied version ${after.filing?.checklist.version} of the brokerage's checklist.`,
    ...(added.length > 0 ? [`The file needs ${listed(added)}.`] : []),
    ...(dropped.length > 0 ? [`It no longer needs ${listed(dropped)}.`] : []),
  ].join(' ');
}

function tellEvent({ type, data }: ChecklistEvent, before: Contract, after: Contract): Omit<Telling, 'kind'> {
  switch (type) {
    case 'ChecklistApplied':
      return { sentence: tellApplied(before, after), why: data.reason };
    case 'ChecklistItemWaived':
      return { sentence: `Waived ${quoted(data.name)} on this file.`, why: data.reason };
    case 'DocumentRequested':
      return { sentence: `Asked the team for ${quoted(data.name)}.`, why: data.reason };
    case 'DocumentApproved':
      return { sentence: `Approved ${versionOf(after, data)}.`, why: data.note };
    case 'DocumentReturned':
      return { sentence: `Returned ${versionOf(after, data)} to the team.`, why: data.note };
    case 'HoldPlaced':
      return { sentence: 'Put the file on hold.', why: data.reason };
    case 'HoldLifted':
      return { sentence: 'Lifted the hold on the file.', why: data.reason };
  }
}

export function tellChecklist(event: ChecklistEvent, before: Contract, after: Contract): Telling {
  return { kind: 'brokerage', ...tellEvent(event, before, after) };
}
