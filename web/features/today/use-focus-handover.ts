import { type RefObject, useLayoutEffect, useRef } from 'react';

/**
 * A row that is done leaves the list, and would take the keyboard's place with it. This hands the focus to the next
 * row's checkbox, where a key that is still held completes nothing.
 */
export function useFocusHandover(): { row: RefObject<HTMLLIElement | null>; notePress(): void } {
  const row = useRef<HTMLLIElement>(null);
  const pressed = useRef(false);
  useLayoutEffect(() => {
    const own = row.current;
    return () => {
      const focused = document.activeElement;
      // A button that is busy has already dropped the focus.
      if (!own || !pressed.current || !(focused === document.body || own.contains(focused))) return;
      const rows = [...document.getElementsByClassName(own.className)];
      const index = rows.indexOf(own);
      (rows[index + 1] ?? rows[index - 1])?.querySelector('input')?.focus({ preventScroll: true });
    };
  }, []);
  return {
    row,
    notePress(): void {
      pressed.current = true;
    },
  };
}
