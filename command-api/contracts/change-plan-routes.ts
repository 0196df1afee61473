import { changePlan, refusePlanChange } from '#domain/contracts/change-plan/change-plan.ts';
import { planChangeInput, planChoice } from '#domain/contracts/change-plan/input.ts';
import type { Plans } from '#domain/contracts/change-plan/outcome.ts';
import { previewPlanChange } from '#domain/contracts/change-plan/preview.ts';
import type { Contract } from '#domain/contracts/contract.ts';
import { contractAt } from '#projections/contracts/past-versions.ts';
import { unlessRefused } from '#workers/errors.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { findPlan, planOf } from '../plans/find-plan.ts';
import { openContract } from './access.ts';
import { changeContract } from './change-contract.ts';
import { planPreviewReply, savedReply } from './schemas.ts';

const tags = ['Plans'];

export function changePlanRoutes(api: Api, deps: Dependencies): void {
  async function plansFor(contract: Contract, caller: string, id: string | undefined): Promise<Plans> {
    const owners = [contract.agent.email, caller] as const;
    const former = await planOf(deps.plans, owners, contract.plan);
    return {
      former,
      named: id === former.id ? former : await findPlan(deps.plans, owners, id),
    };
  }

  api.post(
    '/contract/plan/preview',
    {
      config: { key: 'read' },
      schema: {
        tags,
        summary: 'What a change of plan, financing, HOA or terms would do. It saves nothing',
        body: planChoice,
        response: { 200: planPreviewReply },
      },
    },
    async ({ body, caller }) => {
      const { email } = caller;
      const { contract, team, brokerage } = await openContract(deps, body.contract_id, caller, 'edit');
      const plans = await plansFor(contract, email, body.plan);
      const { ok: _ok, ...preview } = unlessRefused(
        refusePlanChange(contract, { email, team, brokerage }) ?? previewPlanChange(contract, body, plans),
      );
      return { version: contract.version, plan_version: plans.named?.version ?? null, ...preview };
    },
  );

  api.patch(
    '/contract/plan',
    {
      config: { key: 'write' },
      schema: {
        tags,
        summary: "Change a contract's plan, financing or HOA, or answer its `dates_needed`",
        description:
          'Steps that are done, dates that were set by hand, notes and documents are kept. Gives 409 when the contract has changed so that the preview would now differ.',
        body: planChangeInput,
        response: { 200: savedReply },
      },
    },
    (request) => {
      const { body: input } = request;
      return changeContract(deps, request, input.contract_id, async (contract, context) => {
        const previewed = await contractAt(deps.contracts, contract, { version: input.version });
        return changePlan(
          contract,
          { input, plans: await plansFor(contract, context.email, input.plan), previewed },
          context,
        );
      });
    },
  );
}
