import { Children, type ReactNode, startTransition, useEffect, useState } from 'react';

const ALL = Number.POSITIVE_INFINITY;

/**
 * Renders its children after what is around it, one to a frame and each in slices, so that a slow phone still answers
 * a touch. Drawn together they would be one long layout. A fragment is one child.
 */
export function Later({ meanwhile, children }: { meanwhile?: ReactNode; children: ReactNode }): ReactNode {
  const parts = Children.toArray(children);
  const [shown, setShown] = useState(0);
  const isDone = shown >= parts.length;
  // A child that appears afterwards must not push the last one out.
  if (isDone && shown !== ALL) setShown(ALL);
  useEffect(() => {
    if (isDone) return undefined;
    const next = (): void => startTransition(() => setShown(shown + 1));
    // A hidden tab has no frames.
    if (document.hidden) return next();
    const frame = requestAnimationFrame(next);
    return () => cancelAnimationFrame(frame);
  }, [shown, isDone]);
  return (
    <>
      {parts.slice(0, shown)}
      {!isDone && (meanwhile ?? <span hidden data-later />)}
    </>
  );
}
