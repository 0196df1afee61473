import { type RegisterOptions, type UseFormRegisterReturn, useFormContext, useWatch } from 'react-hook-form';
import type { Values } from './values.ts';

type FieldProps = UseFormRegisterReturn & { error: string | undefined };

/** Gives the props that tie an input to the form around it. */
export function useField(): (key: string, options?: RegisterOptions<Values>) => FieldProps {
  const { register, formState } = useFormContext<Values>();
  return (key, options) => ({ ...register(key, options), error: formState.errors[key]?.message });
}

export const CHECK_THE_FIELDS = 'Nothing was saved. Please check the marked fields.';

/** Everything that is typed now. Only the calling component is drawn again on each key. */
export const useValues = (): Values => useWatch({ compute: (values: Values) => values });
