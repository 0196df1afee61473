import { ActionIcon, VisuallyHidden } from '@mantine/core';
import type { TablerIcon } from '@tabler/icons-react';
import type { ComponentProps, ReactNode } from 'react';

type RowButtonProps = Pick<ComponentProps<'button'>, 'onClick' | 'aria-expanded' | 'aria-disabled'> & {
  icon: TablerIcon;
  action: string;
  /** The row's name. It goes into the accessible label, to tell this button from those of other rows. */
  of: string;
};

export function RowButton({ icon: Icon, action, of, ...props }: RowButtonProps): ReactNode {
  return (
    <ActionIcon variant="subtle" color="gray" size={36} title={action} {...props}>
      <Icon size={18} aria-hidden />
      <VisuallyHidden>{`${action}: ${of}`}</VisuallyHidden>
    </ActionIcon>
  );
}
