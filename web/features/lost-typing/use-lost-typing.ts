import { useContext, useEffect, useState } from 'react';
import { SetAside } from '#web/ui/set-aside.ts';
import { typedPart } from './typed-part.ts';

const TEXT_FIELDS =
  'main form :is(textarea, input:not([type=password], [type=checkbox], [type=radio], [type=file], [type=search]))';

type Field = HTMLInputElement | HTMLTextAreaElement;

interface Entered {
  label: string;
  before: string;
  form: HTMLFormElement | null;
}

/**
 * Once `isLost`, what had been typed into the forms that were open, a paragraph for each field. It reads the fields
 * themselves, so a form needs no code for it.
 */
export function useLostTyping(isLost: boolean): string {
  const [entered] = useState(() => new Map<Field, Entered>());
  const [typing, setTyping] = useState<string>();
  const isAside = useContext(SetAside);

  useEffect(() => {
    if (isAside || isLost) return undefined;
    function enter({ target }: FocusEvent): void {
      const field = target as Field;
      if (entered.has(field) || !field.matches(TEXT_FIELDS)) return;
      const label = field.getAttribute('aria-label') ?? field.labels?.[0]?.textContent ?? 'Text';
      entered.set(field, { label, before: field.value, form: field.form });
    }
    document.addEventListener('focusin', enter);
    return () => document.removeEventListener('focusin', enter);
  }, [entered, isAside, isLost]);

  if (!isLost && typing !== undefined) setTyping(undefined);
  // This render is the last in which the forms are still in the document.
  if (isLost && typing === undefined) {
    const paragraphs = [...entered].flatMap(([{ value }, { label, before, form }]) => {
      const typed = form?.isConnected && typedPart(before, value);
      return typed ? [`${label}:\n${typed}`] : [];
    });
    setTyping(paragraphs.join('\n\n'));
  }
  return typing ?? '';
}
