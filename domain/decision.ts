import type { DomainEvent } from './aggregate.ts';

/** A field that someone else set to another value while it was being edited. */
export interface Conflict {
  field: string;
  step_id?: string;
  label: string;
  theirs: string | number | null;
  yours: string | number | null;
}

/** Why a command was refused, worded for the user. */
export interface Refusal {
  reason: 'invalid' | 'unpaid' | 'forbidden' | 'not-found' | 'conflict' | 'too-many';
  message: string;
  /** For a refusal that a client must act on. */
  code?: 'second_factor_required';
  fields?: Record<string, string>;
  conflicts?: Conflict[];
}

export interface Refused {
  ok: false;
  refusal: Refusal;
}

/** A command that changes nothing is accepted with no events. */
export type Decision<Event extends DomainEvent> = { ok: true; events: Event[] } | Refused;

export function accept<Event extends DomainEvent>(...events: Event[]): Decision<Event> {
  return { ok: true, events };
}

export function refuse(reason: Refusal['reason'], message: string): Refused {
  return { ok: false, refusal: { reason, message } };
}

export function refuseField(field: string, message: string, reason: Refusal['reason'] = 'invalid'): Refused {
  return { ok: false, refusal: { reason, message, fields: { [field]: message } } };
}

export function refuseFields(fields: Record<string, string>): Refused {
  const [message = 'Invalid input'] = Object.values(fields);
  return { ok: false, refusal: { reason: 'invalid', message, fields } };
}
