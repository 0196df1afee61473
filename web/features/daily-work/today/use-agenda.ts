import { useEffect } from 'react';
import { useSelector } from 'react-redux';
import type { UnsettledContract } from '#command-api/daily-work/schemas.ts';
import { addDays } from '#domain/calendar/dates.ts';
import { todayAt, wallClocksAt } from '#domain/calendar/wall-clock.ts';
import { displayNames } from '#domain/identity/display-name.ts';
import { failureOf } from '#web/shared/api/failure.ts';
import { selectHidden } from '#web/shared/contract/completion/finishing.ts';
import { useLoggedIn } from '#web/shared/session/session.ts';
import { useAgentsQuery } from '#web/shared/session/teams.ts';
import { browserZone } from '#web/shared/ui/browser-zone.ts';
import { useNow } from '#web/shared/ui/use-now.ts';
import {
  useAppointmentsAroundQuery,
  useDatesNeededInfiniteQuery,
  useTasksInfiniteQuery,
  useTodosInfiniteQuery,
} from './api.ts';
import { appointmentItem, DAYS_AHEAD, type Item, isOnToday, peopleIn, stepItem, todoItem } from './items.ts';

const FRESH = { refetchOnMountOrArgChange: true, refetchOnFocus: true };

interface Agenda {
  /** Undefined until everything has loaded, or failed. */
  items: Item[] | undefined;
  unsettled: UnsettledContract[];
  /** The reader, and the agents whose teams they are on. */
  worksFor: string[];
  /** The agents to choose from. */
  agents: string[];
  nameOf(email: string): string;
  /** Why some of it is missing. The rest is still shown. */
  problem: string | undefined;
  retry(): void;
}

/** Everything that Today can show, before its filters. */
export function useAgenda(): Agenda {
  const now = useNow();
  const { email } = useLoggedIn();
  const { data: agents = [] } = useAgentsQuery();
  const hidden = useSelector(selectHidden);
  const date = now.slice(0, 10);
  // Asks for one extra day, since the reader's date can be ahead of the UTC date.
  const taskPages = useTasksInfiniteQuery(addDays(date, DAYS_AHEAD + 1), FRESH);
  const todoPages = useTodosInfiniteQuery(undefined, FRESH);
  const neededPages = useDatesNeededInfiniteQuery(undefined, FRESH);
  const appointments = useAppointmentsAroundQuery(date, FRESH);
  const lists = [taskPages, todoPages, neededPages];
  useEffect(() => {
    for (const { hasNextPage, isFetching, error, fetchNextPage } of lists)
      if (hasNextPage && !isFetching && !error) fetchNextPage();
  });

  const tasks = taskPages.data?.pages.flatMap(({ Items }) => Items) ?? [];
  const todos = todoPages.data?.pages.flatMap(({ Items }) => Items) ?? [];
  const people = [...peopleIn(tasks, todos), ...agents.map(({ email, name }) => ({ email, name }))];
  const nameOf = displayNames([...new Map(people.map((person) => [person.email, person])).values()]);
  const reader = { email, nameOf, today: todayAt(now, browserZone()), clockIn: wallClocksAt(now) };
  const steps = tasks.map((task) => stepItem(task, reader));
  const othersFiles = new Set(steps.filter(({ isMine }) => !isMine).map(({ source }) => source.contract_id));
  const items = [
    ...steps,
    ...todos.map((todo) => todoItem(todo, reader)),
    ...(appointments.data ?? []).map((event) =>
      appointmentItem(event, reader, !othersFiles.has(event.contract_id)),
    ),
  ].filter((item) => isOnToday(item) && !hidden[item.key]);

  const queries = [...lists, appointments];
  const failed = queries.filter(({ error, isFetching }) => error && !isFetching);
  const worksFor = [email, ...agents.map((agent) => agent.email)];
  const hasOwn = items.some(({ source }) => source.agent_email === email);
  return {
    items: queries.every(({ data, error }) => data || error) ? items : undefined,
    unsettled: neededPages.data?.pages.flatMap(({ Items }) => Items) ?? [],
    worksFor,
    agents: hasOwn ? worksFor : worksFor.slice(1),
    nameOf: (whom) => (whom === email ? 'You' : nameOf(whom)),
    problem: failed[0] && failureOf(failed[0].error).message,
    retry(): void {
      for (const { refetch } of failed) refetch();
    },
  };
}
