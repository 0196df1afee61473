import { IconClockPlay, IconMail } from '@tabler/icons-react';
import { type ReactNode, useId, useState } from 'react';
import { type CalendarDate, daysBetween } from '#domain/calendar/dates.ts';
import { todayAt } from '#domain/calendar/wall-clock.ts';
import type { ContractRecord } from '#domain/contracts/record.ts';
import { formatStreet } from '#domain/places/address.ts';
import { LISTS_REBUILDING } from '#domain/rebuilding.ts';
import { count } from '#web/shared/contract/wording.ts';
import { browserZone } from '#web/shared/ui/browser-zone.ts';
import { Notice } from '#web/shared/ui/notice.tsx';
import { QuietButton } from '#web/shared/ui/quiet-button.tsx';
import { useNow } from '#web/shared/ui/use-now.ts';
import { type LoadedDrafts, useContractDrafts, useDrafts } from './api.ts';
import { type Draft, fateOf, keyOf, mailedTo, namesOf, whyNow } from './draft.ts';
import classes from './drafts.module.css';
import { useStepReview } from './use-step-review.tsx';

/** More would push the day's steps off the screen. */
const SHOWN_AT_FIRST = 3;

/** What goes by itself comes first, while it can be stopped. Then comes the freshest news or the nearest date. */
const rankOf = ({ sends_itself, step }: Draft, today: CalendarDate): number =>
  sends_itself ? -1 : Math.abs(daysBetween(today, step?.date ?? today));

function DraftsPanel({
  drafts = [],
  problem,
  retry,
  namesFile,
}: LoadedDrafts & { namesFile?: boolean }): ReactNode {
  const id = useId();
  const today = todayAt(useNow(), browserZone());
  const [showsAll, setShowsAll] = useState(!namesFile);
  const { open, dialog, outcome } = useStepReview(drafts);
  const shown = drafts
    .toSorted((one, other) => rankOf(one, today) - rankOf(other, today))
    .filter(({ sends_itself }, place) => showsAll || place < SHOWN_AT_FIRST || sends_itself);
  return (
    <>
      {problem === LISTS_REBUILDING && <Notice kind="info">The list of drafts is being rebuilt.</Notice>}
      {problem && problem !== LISTS_REBUILDING && (
        <Notice kind="warning">
          The drafts could not be loaded. <QuietButton onClick={retry}>Load the drafts</QuietButton>
        </Notice>
      )}
      {outcome && <Notice kind="success">{outcome.text}</Notice>}
      {drafts.length > 0 && (
        <section className={`${classes.panel} no-print`} aria-labelledby={id}>
          <div className={classes.heading}>
            <h2 id={id}>Drafts</h2>
            {shown.length < drafts.length ? (
              <QuietButton onClick={() => setShowsAll(true)}>Show all {drafts.length} drafts</QuietButton>
            ) : (
              <span>{count(drafts.length, 'draft')}</span>
            )}
          </div>
          <ul>
            {shown.map((draft) => {
              const Icon = draft.sends_itself ? IconClockPlay : IconMail;
              const note = fateOf(draft) ?? draft.problem;
              return (
                <li key={keyOf(draft)} className={classes.stepRow}>
                  <Icon size={15} aria-hidden />
                  <p>
                    <span className={classes.gist}>
                      <strong>{draft.template_name}</strong> {namesFile && `${formatStreet(draft)} · `}To{' '}
                      {namesOf(mailedTo(draft))} · {whyNow(draft)}
                    </span>
                    {note && <span className={classes.note}>{note}</span>}
                  </p>
                  <QuietButton
                    className={classes.opener}
                    aria-label={`${draft.sends_itself ? 'Review or stop' : 'Review'}: ${draft.template_name}, ${formatStreet(draft)}, ${draft.step?.title}`}
                    onClick={() => open(draft)}
                  >
                    {draft.sends_itself ? 'Review or stop' : 'Review'}
                  </QuietButton>
                </li>
              );
            })}
          </ul>
        </section>
      )}
      {dialog}
    </>
  );
}

/** The step drafts of every contract that the user works on. */
export function TodaysDrafts({ isWanted }: { isWanted(draft: Draft): boolean }): ReactNode {
  const loaded = useDrafts('step');
  return <DraftsPanel {...loaded} drafts={loaded.drafts?.filter(isWanted)} namesFile />;
}

export function ContractDrafts({ contract }: { contract: ContractRecord }): ReactNode {
  return <DraftsPanel {...useContractDrafts(contract, 'step')} />;
}
