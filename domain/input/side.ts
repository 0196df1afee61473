import { z } from 'zod';
import { SIDES } from '../side.ts';

export const side = z.enum(SIDES, 'Side must be buyer, seller or both');
