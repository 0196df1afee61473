import { useEffect, useEffectEvent, useState } from 'react';
import { isAt, type Place } from './placement-fields.tsx';

function placeUnder({ target }: DragEvent): Place {
  const marked =
    target instanceof Element ? target.closest<HTMLElement>('[data-step-id], [data-amendment-id]') : null;
  return { step_id: marked?.dataset.stepId ?? null, amendment_id: marked?.dataset.amendmentId ?? null };
}

/**
 * Accepts files dropped anywhere on the page, which the browser would otherwise navigate to. During a drag it returns
 * the drop target: the nearest element with `data-step-id` or `data-amendment-id`.
 */
export function useFileDrop(
  isOpen: boolean,
  onDrop: (files: File[], place: Place) => void,
): Place | undefined {
  const [over, setOver] = useState<Place>();

  const handle = useEffectEvent((event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    event.dataTransfer.dropEffect = isOpen ? 'copy' : 'none';
    const place = placeUnder(event);
    const hasEnded = event.type === 'drop' || (event.type === 'dragleave' && !event.relatedTarget);
    if (hasEnded || !isOpen) setOver(undefined);
    else if (event.type === 'dragover') setOver((old) => (old && isAt(old, place) ? old : place));
    const { files } = event.dataTransfer;
    if (event.type === 'drop' && isOpen && files.length > 0) onDrop([...files], place);
  });

  useEffect(() => {
    const ended = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      window.addEventListener(type, (event) => handle(event), { signal: ended.signal });
    return () => ended.abort();
  }, []);
  return over;
}
