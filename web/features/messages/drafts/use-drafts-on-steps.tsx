import { IconClockPlay, IconMail } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { ContractRecord, StepRecord } from '#domain/contracts/record.ts';
import { QuietButton } from '#web/shared/ui/quiet-button.tsx';
import { useContractDrafts } from './api.ts';
import classes from './drafts.module.css';
import { useStepReview } from './use-step-review.tsx';

/** Shows each draft at its step, where whoever has just completed that step is looking. */
export function useDraftsOnSteps(contract: ContractRecord): {
  at(step: StepRecord): ReactNode;
  dialog: ReactNode;
} {
  const { drafts = [] } = useContractDrafts(contract, 'step');
  const { open, dialog, outcome } = useStepReview(drafts);
  return {
    dialog,
    at: ({ step_id }) => (
      <>
        {drafts
          .filter(({ step }) => step?.step_id === step_id)
          .map((draft) => (
            <QuietButton
              key={draft.draft_id}
              className={classes.onStep}
              icon={draft.sends_itself ? IconClockPlay : IconMail}
              onClick={() => open(draft)}
            >
              {draft.sends_itself ? 'Goes by itself' : 'Review draft'}: {draft.template_name}
            </QuietButton>
          ))}
        {outcome?.draft.step?.step_id === step_id && (
          <span className={classes.note} role="status">
            {outcome.text}
          </span>
        )}
      </>
    ),
  };
}
