import { findState } from '../places/states.ts';
import { requiredLine } from './text.ts';

/** A state's name or code, read as its code. */
export const usState = requiredLine('State')
  .refine((text) => findState(text) !== undefined, 'State must be a US state or its two-letter code')
  .overwrite((text) => findState(text)?.code ?? text);
