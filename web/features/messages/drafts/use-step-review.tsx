import { lazy, type ReactNode, Suspense, useState } from 'react';
import { type Draft, keyOf } from './draft.ts';

const StepDraftDialog = lazy(async () => ({
  default: (await import('./step-draft-dialog.tsx')).StepDraftDialog,
}));

interface StepReview {
  open(draft: Draft): void;
  dialog: ReactNode;
  /** What became of the last draft that was opened. */
  outcome: { draft: Draft; text: string } | undefined;
}

/** The dialog belongs to the list and not to a row, so that it stays when its draft leaves the list. */
export function useStepReview(drafts: readonly Draft[]): StepReview {
  const [opened, setOpened] = useState<Draft>();
  const [outcome, setOutcome] = useState<StepReview['outcome']>();
  const latest = opened && drafts.find((draft) => keyOf(draft) === keyOf(opened));
  return {
    open(draft): void {
      setOutcome(undefined);
      setOpened(draft);
    },
    outcome,
    dialog: opened && (
      <Suspense>
        <StepDraftDialog
          draft={latest ?? opened}
          isGone={!latest}
          onClose={(text) => {
            setOpened(undefined);
            if (text) setOutcome({ draft: opened, text });
          }}
        />
      </Suspense>
    ),
  };
}
