import { useEffect } from 'react';

/** After each attempt to save, takes the keyboard and the eye to the first marked field, if there is one. */
export function useFocusOnMistake(attempts: number): void {
  useEffect(() => {
    if (attempts > 0) document.querySelector<HTMLElement>('main [aria-invalid="true"]')?.focus();
  }, [attempts]);
}
