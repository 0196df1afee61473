import { Button } from '@mantine/core';
import { useCallbackRef } from '@mantine/hooks';
import { IconAlarmSnooze, IconMailFast, IconSunHigh } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router-dom';
import { QueueNotice } from '#web/features/brokerages/queue-notice.tsx';
import { CalendarButton } from '#web/features/daily-work/feeds/calendar-button.tsx';
import { NoteDialog } from '#web/features/daily-work/notes/note-dialog.tsx';
import { DatesNeededPanel } from '#web/features/daily-work/today/dates-needed-panel.tsx';
import { Foot } from '#web/features/daily-work/today/foot.tsx';
import { countOf, groupItems } from '#web/features/daily-work/today/groups.ts';
import { ItemRow } from '#web/features/daily-work/today/item-row.tsx';
import { DAYS_AHEAD, type Item } from '#web/features/daily-work/today/items.ts';
import { Section } from '#web/features/daily-work/today/section.tsx';
import classes from '#web/features/daily-work/today/today.module.css';
import { FILTERS, groupingOf, type TodayFilters, Toolbar } from '#web/features/daily-work/today/toolbar.tsx';
import { useAgenda } from '#web/features/daily-work/today/use-agenda.ts';
import { useTriage } from '#web/features/daily-work/today/use-triage.ts';
import { ComposeProvider } from '#web/features/messages/compose/compose-provider.tsx';
import { TodaysDrafts } from '#web/features/messages/drafts/drafts-panel.tsx';
import { Failures } from '#web/features/messages/sent/failures.tsx';
import { WantedPanel } from '#web/features/reviews/wanted-panel.tsx';
import { DownloadButton } from '#web/shared/api/download-button.tsx';
import { ClockDialog } from '#web/shared/contract/completion/clock-dialog.tsx';
import { keyOf } from '#web/shared/contract/completion/use-completion.ts';
import { useLoggedIn } from '#web/shared/session/session.ts';
import { KeepPlace } from '#web/shared/ui/keep-place.tsx';
import { Page } from '#web/shared/ui/page.tsx';
import { Empty, LoadFailure, Loading } from '#web/shared/ui/states.tsx';
import { useRowKeys } from '#web/shared/ui/use-row-keys.ts';
import { toSearch, useUrlFilters } from '#web/shared/ui/use-url-filters.ts';
import { FilePanel } from './file-panel.tsx';
import { useCurrentRow } from './use-current-row.ts';

function Nothing({ filters }: { filters: TodayFilters }): ReactNode {
  if (filters.show === 'snoozed') {
    return (
      <Empty icon={IconAlarmSnooze} title="Nothing is snoozed">
        A target or a to-do that you snooze waits here until its day. Its due date does not move.
      </Empty>
    );
  }
  return (
    <Empty icon={IconSunHigh} title="Nothing is due">
      {filters.whose === 'mine'
        ? 'Mine is your to-dos, and the steps of the contracts whose agent or coordinator you are. There may be more under All.'
        : 'No step is overdue, and none is due in the next seven days. Contracts that are only shared with you, or that you supervise as a broker, are not counted here.'}
    </Empty>
  );
}

function Today(): ReactNode {
  const [filters, setFilters] = useUrlFilters(FILTERS);
  const { items, unsettled, worksFor, agents, nameOf, problem, retry } = useAgenda();
  const { email } = useLoggedIn();
  const triage = useTriage();
  const list = useRowKeys();
  const [selection, setSelection] = useState<string[]>([]);
  const { agent, whose, file } = filters;
  // At once: the router would otherwise leave the last file on show while the keys act on the next.
  const { current, panel, open, follow } = useCurrentRow(file, (id) =>
    setFilters({ file: id }, { flushSync: true }),
  );

  const showsSnoozed = filters.show === 'snoozed';
  const isOfAgent = ({ agent_email }: { agent_email: string }): boolean => !agent || agent_email === agent;
  const isWanted = (each: { agent_email: string; coordinator_email: string }): boolean =>
    isOfAgent(each) && (whose !== 'mine' || [each.agent_email, each.coordinator_email].includes(email));
  const chosen = (items ?? []).filter((item) => isOfAgent(item.source) && (whose !== 'mine' || item.isMine));
  const snoozed = chosen.filter(({ snoozedUntil }) => snoozedUntil);
  const shown = showsSnoozed ? snoozed : chosen.filter(({ snoozedUntil }) => !snoozedUntil);
  const selected = shown.filter(({ key }) => selection.includes(key));
  const groups = groupItems(shown, groupingOf(filters), (each) =>
    agents.length > 1 ? nameOf(each) : undefined,
  );
  const closePanel = (): void => setFilters({ file: undefined });
  const { asking } = triage.completing;

  const onOpen = useCallbackRef(open);
  const onFocus = useCallbackRef(follow);
  const onSelect = useCallbackRef(({ key }: Item, isOn: boolean) =>
    setSelection(isOn ? [...selection, key] : selection.filter((each) => each !== key)),
  );
  const row = (item: Item): ReactNode => (
    <ItemRow
      key={item.key}
      item={item}
      search={toSearch({ ...filters, file: item.source.contract_id })}
      // Back closes the panel, however many files it has shown.
      replace={file !== undefined}
      onOpen={onOpen}
      isOpen={item.key === current?.key}
      onFocus={onFocus}
      mayEdit={worksFor.includes(item.source.agent_email)}
      selected={selection.includes(item.key)}
      isSelecting={selected.length > 0}
      onSelect={onSelect}
      leftBy={item.kind === 'todo' && item.source.left_by ? nameOf(item.source.left_by.email) : undefined}
      triage={triage.ofRows}
    />
  );

  return (
    <Page title="Today" compact>
      <Toolbar
        filters={filters}
        onChange={setFilters}
        agents={agents}
        nameOf={nameOf}
        snoozed={snoozed.length}
      >
        <Button
          component={Link}
          to={{ pathname: '/weekly-updates', search: toSearch({ agent }) }}
          variant="default"
          leftSection={<IconMailFast size={16} aria-hidden />}
        >
          Weekly updates
        </Button>
        {chosen.some(({ kind }) => kind !== 'appointment') && (
          <DownloadButton
            url="/tasks/export"
            params={{
              days: String(DAYS_AHEAD),
              agent,
              whose: whose === 'mine' ? whose : 'all',
              todos: 'too',
            }}
            fileName="today.csv"
          >
            Download CSV
          </DownloadButton>
        )}
        <CalendarButton />
      </Toolbar>
      {problem && <LoadFailure message={problem} retry={retry} />}
      <Failures />
      {!showsSnoozed && (
        <>
          <QueueNotice />
          <WantedPanel isWanted={isWanted} />
          <TodaysDrafts isWanted={isWanted} />
        </>
      )}
      <div ref={list} className={classes.list} data-grouping={groupingOf(filters)}>
        {items && !showsSnoozed && (
          <DatesNeededPanel contracts={unsettled.filter(isOfAgent)} current={current} onFocus={follow} />
        )}
        {groups.map((group) => (
          <Section key={group.key} title={group.title} remark={group.remark} count={countOf(group.items)}>
            {group.items.map(row)}
          </Section>
        ))}
      </div>
      {!items && <Loading />}
      {items && !problem && shown.length === 0 && <Nothing filters={filters} />}
      <Foot
        selected={selected}
        onClear={() => setSelection([])}
        triage={triage}
        showsKeys={shown.length > 0}
      />
      <KeepPlace layout={file !== undefined} />
      {file && <FilePanel ref={panel} contract_id={file} row={current} onClose={closePanel} />}
      {triage.noting && (
        <NoteDialog
          file={triage.noting}
          onSaved={triage.noted}
          onClose={() => triage.ofRows.note(undefined)}
        />
      )}
      {asking && <ClockDialog key={keyOf(asking)} task={asking} completing={triage.completing} />}
    </Page>
  );
}

export function TodayPage(): ReactNode {
  return (
    <ComposeProvider>
      <Today />
    </ComposeProvider>
  );
}
