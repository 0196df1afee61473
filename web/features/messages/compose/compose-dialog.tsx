import { lazy, type ReactNode, Suspense } from 'react';
import type { ComposeDialogProps } from './loaded-composer.tsx';

const LoadedComposer = lazy(async () => ({
  default: (await import('./loaded-composer.tsx')).LoadedComposer,
}));

/** The composer, open while it is rendered. Its code is fetched at its first use. */
export function ComposeDialog(props: ComposeDialogProps): ReactNode {
  return (
    <Suspense>
      <LoadedComposer {...props} />
    </Suspense>
  );
}
