import { amendContract, previewAmendment } from '#domain/contracts/amend/amend-contract.ts';
import { amendmentInput, amendmentTerms } from '#domain/contracts/amend/input.ts';
import { replacedBy } from '#domain/contracts/amend/replaced.ts';
import { toPriceChange } from '#domain/contracts/record.ts';
import { contractAt } from '#projections/contracts/past-versions.ts';
import { unlessRefused } from '#workers/errors.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { openContract } from './access.ts';
import { changeContract } from './change-contract.ts';
import { consumeNoticeLimits } from './notice-limits.ts';
import { withReading } from './receipt.ts';
import { amendmentPreviewReply, savedReply } from './schemas.ts';

const tags = ['Amendments'];

export function amendmentRoutes(api: Api, deps: Dependencies): void {
  api.post(
    '/contract/amendment/preview',
    {
      // The preview also accepts the full body of the amendment.
      config: { key: 'read', ignored: Object.keys(amendmentInput.shape) },
      schema: {
        tags,
        summary: 'What an amendment would move. It saves nothing',
        body: amendmentTerms,
        response: { 200: amendmentPreviewReply },
      },
    },
    async ({ body, caller }) => {
      const { contract, team, brokerage } = await openContract(deps, body.contract_id, caller, 'edit');
      const preview = unlessRefused(
        previewAmendment(contract, body, { email: caller.email, team, brokerage }),
      );
      const { dates, priceCents, beyondClosing, waived } = preview;
      const titleOf = (stepId: string): string => contract.steps.find(({ id }) => id === stepId)?.title ?? '';
      return {
        version: contract.version,
        sale_price: toPriceChange(priceCents),
        dates: dates.map(({ stepId, days: _days, ...date }) => ({
          step_id: stepId,
          title: titleOf(stepId),
          ...date,
        })),
        after_closing: beyondClosing.map(({ stepId, dueDate }) => ({
          step_id: stepId,
          title: titleOf(stepId),
          due_date: dueDate,
        })),
        waived: waived.map((stepId) => ({ step_id: stepId, title: titleOf(stepId) })),
        replaces: replacedBy(contract, preview),
      };
    },
  );

  api.post(
    '/contract/amendment',
    {
      config: { key: 'write' },
      schema: {
        tags,
        summary: 'Record a signed amendment',
        description:
          'All or nothing. Gives 409 when the contract has changed so that the preview would now differ, and 429 when `notify` is past its limit for the day.',
        body: amendmentInput,
        response: { 200: savedReply },
      },
    },
    (request) => {
      const { body: input } = request;
      // `decide` may run more than once, but the mail must count against the limit only once.
      let spent: ReturnType<typeof consumeNoticeLimits> | undefined;
      return changeContract(deps, request, input.contract_id, async (contract, context) => {
        const previewed = await contractAt(deps.contracts, contract, { version: input.version });
        const amended = amendContract(contract, { input, previewed }, context);
        if (!amended.ok) return amended;
        const holder = { email: context.email, amends: contract.id };
        const decision = await withReading(deps, holder, { input, events: amended.events, contract });
        if (!decision.ok || !input.notify) return decision;
        spent ??= consumeNoticeLimits(deps, contract);
        return (await spent) ?? decision;
      });
    },
  );
}
