// Compiled on first use, because this check runs on every command.

import { z } from 'zod';
import type { Activity } from '#domain/contracts/activity/activity.ts';
import type { Contract } from '#domain/contracts/contract.ts';
import { toRecord } from '#domain/contracts/record.ts';
import { requireSoundCalendar } from '#domain/contracts/require-calendar.ts';
import { days } from '#domain/plans/deadlines/input.ts';
import { contractReply } from './schemas.ts';

let compiledReply: z.ZodType | undefined;

export function checkContract(contract: Contract): void {
  requireSoundCalendar(contract);
  compiledReply ??= z.compile(contractReply);
  compiledReply.parse(toRecord(contract, 'agent'));
}

const id = z.guid();
const date = z.iso.date().nullable();
const todoShape = z.object({
  id,
  title: z.string(),
  assignee: z.string(),
  dueDate: date,
  snoozedUntil: date,
  follows: z.object({ stepId: z.string(), days }).nullable(),
});
const noteShape = z.object({ id, author: z.string(), text: z.string() });
const appointmentShape = z.object({
  id,
  title: z.string(),
  date: z.iso.date(),
  time: z.iso.time({ precision: -1 }),
  minutes: z.int().min(1).max(1440),
  place: z.string().nullable(),
  personIds: z.array(z.string()),
});

const messageShape = z.object({
  id,
  sender: z.string(),
  title: z.string(),
  deliveries: z.array(
    z.object({
      personId: z.string(),
      name: z.string().nullable(),
      email: z.string(),
      reason: z.string().nullable(),
    }),
  ),
});

export function checkActivity({
  links,
  todos,
  notes,
  snoozes,
  appointments,
  correspondence,
}: Activity): void {
  for (const message of correspondence.messages.values()) messageShape.parse(message);
  for (const link of links.values()) id.parse(link.id);
  for (const todo of todos.values()) todoShape.parse(todo);
  for (const note of notes.values()) noteShape.parse(note);
  for (const appointment of appointments.values()) appointmentShape.parse(appointment);
  for (const until of snoozes.values()) date.parse(until);
}
