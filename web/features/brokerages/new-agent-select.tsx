import { NativeSelect } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Brokerage } from './api.ts';

interface NewAgentSelectProps {
  members: Brokerage['members'];
  /** The present agent, who is not offered. */
  former: string;
  value: string;
  onChange(email: string): void;
}

export function NewAgentSelect({ members, former, value, onChange }: NewAgentSelectProps): ReactNode {
  const others = members
    .filter(({ email }) => email !== former)
    .map(({ email, name }) => ({ value: email, label: name ? `${name} (${email})` : email }));
  return (
    <NativeSelect
      label="New agent"
      data={[{ value: '', label: 'Choose a member' }, ...others]}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value)}
    />
  );
}
