import type { ReactNode } from 'react';
import { formatDay, formatTime } from '#domain/calendar/format.ts';
import { toAnswer } from '#domain/contract/dates-needed.ts';
import type { ContractRecord } from '#domain/contract/record.ts';
import { Panel } from '#web/ui/panel.tsx';
import { LeaveOutRest } from '../choosing/leave-out-rest.tsx';
import { TermFields } from '../choosing/term-fields.tsx';
import { TIME_OF_DAY_MEANING, whyNeeded } from '../needed-wording.ts';
import classes from '../plans.module.css';
import { StepSummary } from '../step-summary.tsx';
import type { Ask, PlanChange } from './use-plan-change.ts';

interface AsksProps {
  contract: ContractRecord;
  change: PlanChange;
}

function AskRow({ contract, change, ask }: AsksProps & { ask: Ask }): ReactNode {
  const { dates_needed: needed = [], changes = [] } = change.preview ?? {};
  const need = needed.find(({ step_id }) => step_id === ask.id);
  const changed = changes.find(({ step_id }) => step_id === ask.id);
  const dated = changed ? changed.after : contract.steps.find(({ step_id }) => step_id === ask.id);
  const term = change.termOf(ask);
  const anchor = ask.timing?.anchor ?? 'acceptance';
  const titles = [
    ...change.asks,
    ...changes.map(({ step_id, after }) => ({ id: step_id, title: after?.title })),
    ...contract.steps.map(({ step_id, title }) => ({ id: step_id, title })),
  ];
  const start =
    typeof anchor === 'string' ? anchor : `"${titles.find(({ id }) => id === anchor.step)?.title}"`;

  function outcome(): string {
    if (need)
      return whyNeeded(need, needed, {
        acceptance: contract.contract_acceptance_date,
        closing: contract.closing_date,
      });
    if (!ask.timing)
      return `${TIME_OF_DAY_MEANING}${contract.time_of_day ? `. Now ${formatTime(contract.time_of_day)}` : ''}`;
    if (!dated) return term.way === 'omit' ? 'Left out' : `Left out with ${start}`;
    return `${formatDay(dated.due_date)}${dated.due_time ? `, by ${formatTime(dated.due_time)}` : ''}`;
  }

  // A step that only follows another has nothing to ask while that one is open or left out.
  const isFollowing =
    typeof anchor === 'object' &&
    ask.timing?.days !== null &&
    term.way !== 'omit' &&
    !change.isTyped(ask) &&
    !need?.counted;
  const isGone = typeof anchor === 'object' && !need && !dated && !change.isTyped(ask) && term.way !== 'omit';
  return (
    <li>
      <StepSummary
        number={need ? 'needed' : dated || !ask.timing ? 'unnumbered' : undefined}
        title={ask.title}
        timing={outcome()}
      />
      {!isGone && !(isFollowing && !dated) && (
        <TermFields
          blank={ask}
          term={term}
          start={start}
          counted={need?.counted}
          error={change.errorOf(ask)}
          onChange={(typed) => change.setTerms([ask], typed)}
        />
      )}
    </li>
  );
}

/** The blanks of the form: those that are needed or would be dated now, and those that were left out earlier. */
export function AsksPanels({ contract, change }: AsksProps): ReactNode {
  const unanswered = toAnswer(change.preview?.dates_needed ?? []).map(({ step_id }) => step_id);
  const blanks = change.asks.filter(({ id, timing }) => unanswered.includes(id) && timing?.days === null);
  const rows = (asks: Ask[]): ReactNode => (
    <ol className={classes.steps}>
      {asks.map((ask) => (
        <AskRow key={ask.id} contract={contract} change={change} ask={ask} />
      ))}
    </ol>
  );
  const [open, leftOut] = [false, true].map((flag) => change.asks.filter((ask) => ask.leftOut === flag));
  return (
    <>
      {open && open.length > 0 && (
        <Panel
          title="From the Signed Contract"
          aside={unanswered.length > 0 && `${unanswered.length} needed`}
          flush
        >
          {rows(open)}
          <LeaveOutRest blanks={blanks.length} onClick={() => change.setTerms(blanks, { way: 'omit' })} />
        </Panel>
      )}
      {leftOut && leftOut.length > 0 && (
        <Panel title="Left Out Earlier" aside="Give one its days or date to bring it back" flush>
          {rows(leftOut)}
        </Panel>
      )}
    </>
  );
}
