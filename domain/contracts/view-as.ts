import { z } from 'zod';
import type { Relation } from './rights.ts';

/** Whose view of a contract the team can request, such as to print it for them. */
const RELATIONS = { buyers: 'buyer', sellers: 'seller', everyone: 'anyone' } as const;
export type ViewAs = keyof typeof RELATIONS;

export const viewAs = z
  .enum(Object.keys(RELATIONS) as ViewAs[], 'view_as must be buyers, sellers or everyone')
  .optional()
  .describe("Gives only what these readers may see. For the agent's team and broker");

export const relationFor = (readers: ViewAs): Relation => RELATIONS[readers];
