import type { z } from 'zod';
import { AGENT_ID } from '#domain/contracts/attendance.ts';
import type { ContractRecord } from '#domain/contracts/record.ts';
import { appointmentFields } from '#domain/daily-work/appointments/input.ts';
import { displayNames } from '#domain/identity/display-name.ts';
import { email } from '#domain/input/email.ts';
import { requiredLine } from '#domain/input/text.ts';
import { failureOf } from '#web/shared/api/failure.ts';
import { newId, useIdempotency } from '#web/shared/api/idempotency.ts';
import { type MergingSave, type Outcome, useMergingSave } from '#web/shared/conflicts/use-merging-save.tsx';
import { useUpdateStepStatusMutation } from '#web/shared/contract/api.ts';
import { useLatest } from '#web/shared/contract/use-latest.ts';
import { CHECK_THE_FIELDS } from '#web/shared/ui/use-field.ts';
import { useContractTeamQuery } from '../todos/api.ts';
import {
  useAddGuestMutation,
  useBookAppointmentMutation,
  useChangeAppointmentMutation,
  useLazyAppointmentsQuery,
} from './api.ts';
import { type Draft, draftOf, mergeDrafts } from './draft.ts';
import { stepDoneByBooking } from './visits.ts';

/** An open form. It has an `appointment_id` if it changes an appointment, and none if it books one. */
export interface Editing {
  appointment_id?: string;
  base: Draft;
  draft: Draft;
}

export interface FormProps {
  contract: ContractRecord;
  editing: Editing;
  onChange(changes: Partial<Editing>): void;
  /** Gets the appointment's id if it was saved or cancelled. */
  onClose(savedId?: string): void;
}

const withNewcomer = appointmentFields.extend({ name: requiredLine('Name'), email: email() });

function refusalOf({ issues }: z.ZodError): Outcome {
  const fields = Object.fromEntries(issues.toReversed().map(({ path, message }) => [path[0], message]));
  return { status: 400, message: CHECK_THE_FIELDS, fields };
}

export function useSave({ contract, editing, onChange, onClose }: FormProps): MergingSave<Draft, Draft> {
  const { contract_id } = contract;
  const { appointment_id } = editing;
  const [book] = useBookAppointmentMutation();
  const [change] = useChangeAppointmentMutation();
  const [updateStepStatus] = useUpdateStepStatusMutation();
  const [addGuest] = useAddGuestMutation();
  const [loadAppointments, { data: loaded }] = useLazyAppointmentsQuery();
  const { data: team = [] } = useContractTeamQuery(contract_id, { skip: !appointment_id });
  const latest = useLatest(contract_id);
  const withKey = useIdempotency();
  // Someone who leaves the contract while the form is open has no box to untick.
  const present = [AGENT_ID, ...contract.people.map(({ person_id }) => person_id)];

  return useMergingSave<Draft, Draft>({
    async send(base, { newcomer, ...draft }, keyed): Promise<Outcome> {
      const person_ids = draft.person_ids.filter((id) => present.includes(id));
      const checked = (newcomer ? withNewcomer : appointmentFields).safeParse({ ...draft, ...newcomer });
      if (!checked.success) return refusalOf(checked.error);

      if (newcomer) {
        const { error } = await addGuest(withKey({ contract_id, ...newcomer }));
        if (error) return error;
        const address = email().parse(newcomer.email);
        const added = (await latest.load())?.people.findLast(
          (person) => person.role === newcomer.role && person.email === address,
        );
        if (!added) return failureOf(undefined);
        person_ids.push(added.person_id);
        // They are on the contract now, even if the rest fails.
        onChange({ draft: { ...draft, person_ids } });
      }

      const fields = { ...appointmentFields.parse({ ...draft, person_ids }), contract_id };
      const { data, error } = await (appointment_id
        ? change(keyed({ ...fields, appointment_id, was: appointmentFields.parse(base) }))
        : book(keyed(fields)));
      if (error) return error;
      const step = appointment_id ? undefined : stepDoneByBooking(fields.title, contract.steps);
      // If this fails, the step stays in sight as open, and the booking stands.
      if (step)
        await updateStepStatus({
          key: newId(),
          body: { contract_id, step_id: step.step_id, status: 'Completed' },
        });
      // Stays open until its row is there to take its place.
      await loadAppointments(contract_id);
      onClose(data.appointment_id);
      return undefined;
    },
    async load(): Promise<Draft | undefined> {
      const { data } = await loadAppointments(contract_id);
      const stored = data?.find((each) => each.appointment_id === appointment_id);
      return stored && draftOf(stored);
    },
    savedBy(): string | undefined {
      const address = loaded?.find((each) => each.appointment_id === appointment_id)?.changed_by;
      return address ? displayNames(team)(address) : undefined;
    },
    merge: mergeDrafts,
    adopt: (base, draft) => onChange({ base, draft }),
  });
}
