import type { ReactNode } from 'react';
import { useDispatch, useSelector } from 'react-redux';
import { dismissed, selectProblem } from '#web/shared/contract/completion/finishing.ts';
import { Notice } from '#web/shared/ui/notice.tsx';
import { QuietButton } from '#web/shared/ui/quiet-button.tsx';

/** Why rows are back on Today. Every page shows it, since the user may have moved on before the server answered. */
export function NotDoneNotice({ className }: { className?: string }): ReactNode {
  const dispatch = useDispatch();
  const problem = useSelector(selectProblem);
  if (!problem) return null;
  return (
    <div className={className}>
      <Notice kind="error">
        Done was not confirmed. {problem}{' '}
        <QuietButton onClick={() => dispatch(dismissed())}>Got it</QuietButton>
      </Notice>
    </div>
  );
}
