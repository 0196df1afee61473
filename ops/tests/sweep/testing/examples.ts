import { accountExamples } from './examples/accounts.ts';
import { apiKeyExamples } from './examples/api-keys.ts';
import { billingExamples } from './examples/billing.ts';
import { brokerageExamples } from './examples/brokerages.ts';
import { contractExamples } from './examples/contracts.ts';
import { dailyWorkExamples } from './examples/daily-work.ts';
import { documentExamples } from './examples/documents.ts';
import { endingExamples } from './examples/endings.ts';
import { messageExamples } from './examples/messages.ts';
import { peopleExamples } from './examples/people.ts';
import { planExamples } from './examples/plans.ts';
import { readExamples } from './examples/reads.ts';
import { reviewExamples } from './examples/reviews.ts';
import { sealExamples } from './examples/seals.ts';
import { templateExamples } from './examples/templates.ts';
import { transferExamples } from './examples/transfer.ts';
import { webhookExamples } from './examples/webhooks.ts';

const FEATURES = [
  readExamples,
  contractExamples,
  peopleExamples,
  documentExamples,
  dailyWorkExamples,
  messageExamples,
  templateExamples,
  reviewExamples,
  endingExamples,
  transferExamples,
  planExamples,
  accountExamples,
  billingExamples,
  brokerageExamples,
  sealExamples,
  apiKeyExamples,
  webhookExamples,
];

/**
 * For every route of the API, makes a request that works, after preparing what it needs. Each takes the id of a deal,
 * and can be repeated on it. The sender is the deal's agent unless `by` says otherwise.
 */
const examplesFor = (office) => Object.assign({}, ...FEATURES.map((examplesOf) => examplesOf(office)));

/** Gives `example(route, deal)`, the request ready to send, and the routes that have one. */
export function useExamples(office) {
  let examples;
  return {
    routes: Object.keys(examplesFor(office)),
    async example(route, ...details) {
      examples ??= examplesFor(office);
      await office.forgetLimits();
      return { by: office.people.agent, ...(await examples[route](...details)) };
    },
  };
}
