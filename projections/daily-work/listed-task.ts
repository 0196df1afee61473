import type { CalendarDate } from '#domain/calendar/dates.ts';
import type { WallClock } from '#domain/calendar/wall-clock.ts';
import { isOverdue } from '#domain/contracts/progress.ts';
import type { StepStatus } from '#domain/contracts/step.ts';
import type { Address } from '#domain/places/address.ts';
import type { TimeZone } from '#domain/places/time-zones.ts';

export interface Task extends Address {
  contract_id: string;
  step_id: string;
  step: number;
  title: string;
  due_date: CalendarDate;
  due_time: string | null;
  starts_clock: boolean;
  asks_day: boolean;
  status: StepStatus;
  agent_email: string;
  time_zone: TimeZone;
  overdue: boolean;
  closed_on: CalendarDate | null;
}

/** A task as it is stored. One array is far quicker to read than an object, or than many columns and a join. */
// biome-ignore format: a list of columns
export type ListedTask = [
  contractId: string, stepId: string, step: number, title: string, dueDate: CalendarDate, dueTime: string | null,
  startsClock: boolean, status: StepStatus, agent: string,
  address: string, apartment: string | null, city: string, state: Address['state'], zipcode: string, zone: TimeZone,
  closedOn: CalendarDate | null, asksDay: boolean,
];

export function toTask(listed: ListedTask, clockIn: (zone: TimeZone) => WallClock): Task {
  // biome-ignore format: in the lines of its type
  const [
    contract_id, step_id, step, title, due_date, due_time, starts_clock, status, agent_email,
    address, apartment, city, state, zipcode, time_zone, closed_on, asks_day,
  ] = listed;
  const overdue = isOverdue({ due_date, due_time, status }, clockIn(time_zone));
  // biome-ignore format: the same
  return {
    contract_id, step_id, step, title, due_date, due_time, starts_clock, status, agent_email,
    address, apartment, city, state, zipcode, time_zone, overdue, closed_on, asks_day,
  };
}
