import { z } from 'zod';

export const wholeNumber = (name: string): z.ZodInt => {
  const error = `${name} must be a whole number, from 1`;
  return z.int({ error }).min(1, error);
};

export const versionNumber = wholeNumber('version');
