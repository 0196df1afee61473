import { Button, TextInput, type TextInputProps } from '@mantine/core';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { daysBetween } from '#domain/calendar/dates.ts';
import { formatLength } from '#domain/calendar/format-span.ts';
import type { WallClock } from '#domain/calendar/wall-clock.ts';
import { TIME_ZONE_NAMES } from '#domain/places/time-zones.ts';
import { sameJson } from '#domain/same-json.ts';
import { isUsable } from '#web/shared/contract/typed-dates.ts';
import { useMailStatusQuery } from '#web/shared/mail/status.ts';
import { Choice } from '#web/shared/ui/choice.tsx';
import { DateInput } from '#web/shared/ui/date-input.tsx';
import { InlineForm } from '#web/shared/ui/inline-form.tsx';
import { QuietButton } from '#web/shared/ui/quiet-button.tsx';
import classes from './appointments.module.css';
import { CancelAppointment } from './cancel-appointment.tsx';
import { type Draft, mergeDrafts, newDraft } from './draft.ts';
import { PeopleField } from './people-field.tsx';
import { type FormProps, useSave } from './use-save.ts';
import { stepDoneByBooking, USUAL_VISITS, type Visit } from './visits.ts';

const LENGTHS = [15, 30, 45, 60, 90, 120, 150, 180, 240, 300, 360, 480];

const minutesInto = (time: string): number => Number(time.slice(0, 2)) * 60 + Number(time.slice(3));

/** False while the year is being typed, and so reads 0002, 0020 or 0202. */
function isOver({ date, time, minutes }: Draft, now: WallClock): boolean {
  if (!isUsable(date)) return false;
  const end = time ? minutesInto(time) + minutes : minutesInto('24:00');
  return end <= daysBetween(date, now.date) * minutesInto('24:00') + minutesInto(now.time);
}

function useConsequence({ appointment_id, draft }: FormProps['editing'], now: WallClock): string {
  const goesToFiles = useMailStatusQuery().data?.delivery === 'files';
  if (isOver(draft, now))
    return appointment_id ? 'That time has passed.' : 'That time has passed, so nobody is invited.';
  if (goesToFiles) return "Invitations stay in this server's local mailbox, and are not e-mailed.";
  if (appointment_id) return 'Anyone whose calendar this changes is e-mailed.';
  return draft.person_ids.length > 0 || draft.newcomer
    ? 'Those ticked get a calendar invitation.'
    : 'Only your team sees it.';
}

interface AppointmentFormProps extends FormProps {
  id: string;
  now: WallClock;
  /** For a form that no step has filled in. */
  offersVisits: boolean;
}

export function AppointmentForm(props: AppointmentFormProps): ReactNode {
  const { id, offersVisits, contract, editing, now, onChange, onClose } = props;
  const { appointment_id, base, draft } = editing;
  const { save, isSaving, problem, errors, forget, dialog } = useSave(props);
  const [isCancelling, setCancelling] = useState(false);
  const unsaved = !sameJson(base, draft);

  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    const inputs = [...(form.current?.querySelectorAll('input') ?? [])];
    inputs.find((input, index) => input.value === '' || index === 1)?.focus();
  }, []);
  useEffect(() => {
    if (problem) form.current?.querySelector<HTMLElement>('[aria-invalid=true]')?.focus();
  }, [problem]);

  const change = (changes: Partial<Draft>): void => onChange({ draft: { ...draft, ...changes } });
  const text = (field: 'title' | 'date' | 'time' | 'place'): TextInputProps => ({
    value: draft[field],
    error: errors[field],
    readOnly: isSaving,
    onChange({ currentTarget }): void {
      // A refusal of this field alone is about what it held before.
      if (sameJson(Object.keys(errors), [field])) forget();
      change({ [field]: currentTarget.value });
    },
  });

  /** Keeps what has been typed and ticked, except the title. */
  function choose(visit: Visit): void {
    const usual = newDraft(contract, visit);
    onChange({
      base: usual,
      draft: { ...mergeDrafts(base, draft, usual, []).draft, title: visit.title, newcomer: draft.newcomer },
    });
    form.current?.querySelector<HTMLElement>('[type=date]')?.focus();
  }

  const completed = appointment_id ? undefined : stepDoneByBooking(draft.title, contract.steps);
  const lengths = [...new Set([...LENGTHS, base.minutes, draft.minutes])].sort((one, other) => one - other);

  return (
    <>
      <InlineForm
        ref={form}
        label={appointment_id ? `Appointment: ${base.title}` : 'Book an appointment'}
        raised
        unsaved={unsaved}
        problem={problem}
        onSubmit={() => isSaving || save(base, draft)}
        onEscape={
          draft.title === base.title && draft.place === base.place && !draft.newcomer ? onClose : undefined
        }
      >
        {offersVisits && (
          <fieldset className={classes.visits} aria-label="Usual appointments" disabled={isSaving}>
            {USUAL_VISITS.map((visit) => (
              <button
                key={visit.title}
                type="button"
                aria-pressed={draft.title === visit.title}
                onClick={() => choose(visit)}
              >
                {visit.title}
              </button>
            ))}
          </fieldset>
        )}
        <div id={id} className={classes.fields}>
          <TextInput label="Title" className={classes.long} autoComplete="off" {...text('title')} />
          <DateInput label="Date" {...text('date')} />
          <TextInput label={`Time (${TIME_ZONE_NAMES[contract.time_zone]})`} type="time" {...text('time')} />
          <Choice
            label="Length"
            data={lengths.map((minutes) => ({ value: String(minutes), label: formatLength(minutes) }))}
            value={String(draft.minutes)}
            onChange={(minutes) => change({ minutes: Number(minutes) })}
          />
          <TextInput
            label="Place"
            className={classes.long}
            placeholder="At the property"
            autoComplete="off"
            {...text('place')}
          />
        </div>
        <PeopleField contract={contract} draft={draft} errors={errors} onChange={change} />
        <div className={classes.bar}>
          <p role="status">
            <span>{useConsequence(editing, now)}</span>
            {completed && ` “${completed.title}” is marked as done.`}
          </p>
          {appointment_id && (
            <QuietButton onClick={() => setCancelling(true)}>Cancel appointment</QuietButton>
          )}
          <QuietButton onClick={() => onClose()}>{unsaved ? 'Discard' : 'Close'}</QuietButton>
          <Button type="submit" loading={isSaving}>
            {appointment_id ? 'Save' : 'Book'}
          </Button>
        </div>
      </InlineForm>
      {dialog}
      {isCancelling && appointment_id && (
        <CancelAppointment
          ids={{ contract_id: contract.contract_id, appointment_id }}
          title={base.title}
          onCancelled={() => onClose(appointment_id)}
          onClose={() => setCancelling(false)}
        />
      )}
    </>
  );
}
