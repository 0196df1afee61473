import { type ReactNode, startTransition, useEffect, useState } from 'react';

/** Renders a large part after what is around it, and in slices, so that a slow phone still answers a touch. */
export function Later({ meanwhile, children }: { meanwhile?: ReactNode; children: ReactNode }): ReactNode {
  const [isDue, setDue] = useState(false);
  useEffect(() => startTransition(() => setDue(true)), []);
  return isDue ? children : (meanwhile ?? <span hidden data-later />);
}
