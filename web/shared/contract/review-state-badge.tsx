import type { ReactNode } from 'react';
import { ITEM_STATE_LABELS, type ItemState } from '#domain/contracts/checklist/checklist.ts';
import type { DocumentState } from '#domain/contracts/checklist/document-review.ts';
import { Badge, type Tone } from '#web/shared/ui/badge.tsx';

type State = ItemState | DocumentState;

const LABELS: Record<State, string> = { ...ITEM_STATE_LABELS, replaced: 'Replaced' };

const TONES: Record<State, Tone> = {
  missing: 'yellow',
  submitted: 'blue',
  returned: 'red',
  approved: 'green',
  waived: 'grey',
  replaced: 'grey',
};

/** Where a document, or an item of the checklist, stands with the brokers. */
export function ReviewStateBadge({ state }: { state: State }): ReactNode {
  return <Badge tone={TONES[state]}>{LABELS[state]}</Badge>;
}
