import { DEFAULT_PLAN } from './default-plan.ts';
import type { Plan } from './plan.ts';
import { ARIZONA } from './states/arizona.ts';
import { CALIFORNIA } from './states/california.ts';
import { COLORADO, COLORADO_EXTENDED } from './states/colorado.ts';
import { FLORIDA } from './states/florida.ts';
import { TEXAS } from './states/texas.ts';
import { WASHINGTON } from './states/washington.ts';

export const BUILT_IN_PLANS: readonly Plan[] = [
  DEFAULT_PLAN,
  ARIZONA,
  CALIFORNIA,
  COLORADO,
  COLORADO_EXTENDED,
  FLORIDA,
  TEXAS,
  WASHINGTON,
];
