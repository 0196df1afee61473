import { TextInput } from '@mantine/core';
import type { ChangeEvent, ReactNode } from 'react';
import { hasFixedCard, PARTY_ROLES, type PartyRole, ROLE_LABELS } from '#domain/contract/party.ts';
import type { PersonRecord } from '#domain/contract/people/person-record.ts';
import type { ContractRecord } from '#domain/contract/record.ts';
import { formatPhone } from '#domain/phone.ts';
import { Choice } from '#web/ui/choice.tsx';
import { EmailInput } from '#web/ui/email-input.tsx';
import { FieldRow } from '#web/ui/form.tsx';
import { FormDialog } from '#web/ui/form-dialog.tsx';
import { Notice } from '#web/ui/notice.tsx';
import { PhoneInput } from '#web/ui/phone-input.tsx';
import type { InputProps } from '#web/ui/reading-input.tsx';
import { useIdempotency } from '../server/idempotency.ts';
import { useAddPersonMutation, useEditPersonMutation } from './api.ts';
import { NameInput } from './name-input.tsx';
import { useEdit } from './use-edit.ts';
import { accessOf, nameOf } from './wording.ts';

interface PersonDialogProps {
  contract: ContractRecord;
  /** Absent for someone new. */
  person?: PersonRecord | undefined;
  onClose(): void;
}

const isVacant = ({ people }: ContractRecord, role: PartyRole): boolean =>
  !people.some((other) => other.role === role);

/** The agent's own client comes first. */
function likeliestRole(contract: ContractRecord): PartyRole {
  const clients: PartyRole[] = contract.side === 'seller' ? ['seller', 'buyer'] : ['buyer', 'seller'];
  return clients.find((role) => isVacant(contract, role)) ?? 'other_agent';
}

function rolesFor(
  contract: ContractRecord,
  person: PersonRecord | undefined,
  chosen: PartyRole,
): PartyRole[] {
  if (person)
    return PARTY_ROLES.filter((role) =>
      hasFixedCard(person.role) ? role === person.role : !hasFixedCard(role),
    );
  return PARTY_ROLES.filter((role) => role === chosen || !hasFixedCard(role) || isVacant(contract, role));
}

export function PersonDialog({ contract, person, onClose }: PersonDialogProps): ReactNode {
  const { contract_id } = contract;
  const {
    role = likeliestRole(contract),
    label = null,
    name = null,
    email = null,
    phone = null,
  } = person ?? {};
  const edit = useEdit(
    { role, label: label ?? '', name: name ?? '', email: email ?? '', phone: formatPhone(phone ?? '') },
    { role, label, name, email, phone },
  );
  const { values, changes, was, errors } = edit;
  const keyed = useIdempotency();
  const [addPerson, adding] = useAddPersonMutation();
  const [editPerson, editing] = useEditPersonMutation();
  const takesLabel = !hasFixedCard(values.role);

  async function save(): Promise<void> {
    const { error } = await (person
      ? editPerson(keyed({ contract_id, person_id: person.person_id, ...changes, was }))
      : addPerson(keyed({ contract_id, ...values, label: takesLabel ? values.label : null })));
    if (error) edit.fail(error);
    else onClose();
  }

  const field = (key: 'label' | 'name' | 'email' | 'phone'): InputProps => ({
    value: values[key],
    error: errors[key],
    autoComplete: 'off',
    onChange: (event: ChangeEvent<HTMLInputElement>) => edit.set({ [key]: event.currentTarget.value }),
  });

  return (
    <FormDialog
      title={person ? `Edit ${nameOf(person)}` : 'Add a person'}
      button={person ? 'Save' : 'Add'}
      busy={adding.isLoading || editing.isLoading}
      problem={edit.problem}
      onSubmit={save}
      onClose={onClose}
    >
      <Choice
        label="Role"
        description={accessOf(values.role, contract.side)}
        data={rolesFor(contract, person, values.role).map((value) => ({ value, label: ROLE_LABELS[value] }))}
        value={values.role}
        error={errors.role}
        onChange={(chosen) => edit.set({ role: chosen })}
      />
      <NameInput
        label="Name"
        contractId={contract_id}
        partyRole={values.role}
        onPick={edit.set}
        {...field('name')}
      />
      <FieldRow>
        <EmailInput label="Email" {...field('email')} />
        <PhoneInput label="Phone" {...field('phone')} />
      </FieldRow>
      {takesLabel && (
        <TextInput
          label="Description (optional)"
          description="Shown on their card in place of the role, such as Surveyor or Buyer's attorney."
          {...field('label')}
        />
      )}
      {email && changes.email !== undefined && (
        <Notice kind="warning">
          When you save, {email} loses this card's access, and its link stops working.
        </Notice>
      )}
    </FormDialog>
  );
}
