import type { Brokerage } from '#domain/brokerages/brokerage.ts';
import { checklistInput, policyInput } from '#domain/reviews/input.ts';
import { changeChecklist, changePolicy, toRuleRecord } from '#domain/reviews/office-commands.ts';
import { unlessAway } from '#projections/runner/upgrade/away.ts';
import { spreadChecklist } from '#workers/reviews/spread-checklist.ts';
import { brokerageSaved } from '../brokerages/schemas.ts';
import { supervisedBrokerage } from '../brokerages/supervised-brokerage.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { dispatch, VIEW_WAIT_MS } from '../http/dispatch.ts';
import { type OfficeChecklistReply, officeChecklistReply, policyReply } from './schemas.ts';

const tags = ['Reviews'];

function describe({ checklist: { rules, version, reason } }: Brokerage): OfficeChecklistReply {
  return { items: rules.map(toRuleRecord), version, reason };
}

export function officeRoutes(api: Api, deps: Dependencies): void {
  const { brokerages, store, views } = deps;

  api.get(
    '/brokerage/checklist',
    {
      config: { key: 'read', brokerageKey: true },
      schema: {
        tags,
        summary: "The documents that the brokerage's files need",
        response: { 200: officeChecklistReply },
      },
    },
    async ({ caller }) => describe(await supervisedBrokerage(deps, caller.email)),
  );

  api.put(
    '/brokerage/checklist',
    {
      schema: {
        tags,
        summary: "Replace the brokerage's checklist",
        description:
          'Open files follow it, and those that have closed or were cancelled keep theirs. Past 500 open files, the rest follow within moments.',
        body: checklistInput,
        response: { 200: brokerageSaved.extend({ version: officeChecklistReply.shape.version }) },
      },
    },
    async (request) => {
      const { caller, body } = request;
      const { id } = await supervisedBrokerage(deps, caller.email);
      const { state } = await dispatch(
        request,
        { repository: brokerages, id, views },
        { decide: (brokerage) => changeChecklist(brokerage, body, caller.email) },
      );
      await unlessAway(spreadChecklist(deps, id));
      await views.reach(await store.head(), VIEW_WAIT_MS);
      return { brokerage_id: id, version: state?.checklist.version ?? 0 };
    },
  );

  api.get(
    '/brokerage/policy',
    {
      config: { key: 'read', brokerageKey: true },
      schema: {
        tags,
        summary: 'The review period, and how long files are kept',
        response: { 200: policyReply },
      },
    },
    async ({ caller }) => {
      const { reviewDays, keepYears } = await supervisedBrokerage(deps, caller.email);
      return { review_days: reviewDays, keep_years: keepYears };
    },
  );

  api.patch(
    '/brokerage/policy',
    {
      schema: {
        tags,
        summary: 'Change the review period, or how long files are kept',
        body: policyInput,
        response: { 200: brokerageSaved },
      },
    },
    async (request) => {
      const { caller, body } = request;
      const { id } = await supervisedBrokerage(deps, caller.email);
      await dispatch(
        request,
        { repository: brokerages, id, views },
        { decide: (brokerage) => changePolicy(brokerage, body, caller.email) },
      );
      return { brokerage_id: id };
    },
  );
}
