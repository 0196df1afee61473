import { apiKeysFeature } from './api-keys/feature.ts';
import { auditFeature } from './audit/feature.ts';
import { billingFeature } from './billing/feature.ts';
import { brokeragesFeature } from './brokerages/feature.ts';
import { contractsFeature } from './contracts/feature.ts';
import { dailyWorkFeature } from './daily-work/feature.ts';
import { documentsFeature } from './documents/feature.ts';
import type { Feature } from './feature.ts';
import { historyFeature } from './history/feature.ts';
import { identityFeature } from './identity/feature.ts';
import { messagesFeature } from './messages/feature.ts';
import { peopleFeature } from './people/feature.ts';
import { plansFeature } from './plans/feature.ts';
import { readingFeature } from './reading/feature.ts';
import { reportsFeature } from './reports/feature.ts';
import { reviewsFeature } from './reviews/feature.ts';
import { siteFeature } from './site/feature.ts';
import { teamsFeature } from './teams/feature.ts';
import { transferFeature } from './transfer/feature.ts';
import { webhooksFeature } from './webhooks/feature.ts';

/** Every feature. features.grit says which may import which. */
export const FEATURES: readonly Feature[] = [
  identityFeature,
  teamsFeature,
  billingFeature,
  plansFeature,
  contractsFeature,
  documentsFeature,
  readingFeature,
  peopleFeature,
  brokeragesFeature,
  apiKeysFeature,
  reviewsFeature,
  dailyWorkFeature,
  messagesFeature,
  historyFeature,
  webhooksFeature,
  reportsFeature,
  auditFeature,
  transferFeature,
  siteFeature,
];
