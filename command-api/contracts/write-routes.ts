import { randomUUID } from 'node:crypto';
import { archiveContract } from '#domain/contracts/archive-contract.ts';
import type { ContractEvent } from '#domain/contracts/events.ts';
import { archiveInput, contractEditInput, newContractInput } from '#domain/contracts/input.ts';
import { stepsFor } from '#domain/contracts/schedule/terms.ts';
import { contractAfter, submitContract, submittedIn } from '#domain/contracts/submit-contract.ts';
import type { Decision } from '#domain/decision.ts';
import { planIn } from '#domain/plans/suggested-plan.ts';
import { brokerageOf } from '#event-store/repositories.ts';
import { derivedId } from '#event-store/streams.ts';
import { brokerageIfFinished } from '#workers/contracts/brokerage-if-finished.ts';
import { teamFor } from '#workers/identity/team-for.ts';
import { requireSubscription } from '../billing/gate.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { dispatch, idempotencyKeyOf, VIEW_WAIT_MS } from '../http/dispatch.ts';
import { findPlan, savedPlanAt } from '../plans/find-plan.ts';
import { changeContract } from './change-contract.ts';
import { decideEdit } from './decide-edit.ts';
import { withReading } from './receipt.ts';
import { savedReply } from './schemas.ts';
import { refuseUnapplied, TAKES_CONTRACT, TAKES_NEW_CONTRACT } from './sent-back.ts';

const tags = ['Contracts'];

const submission = newContractInput.safeExtend({
  steps: contractEditInput.shape.steps.describe(
    "Dates, statuses and notes for the plan's steps, as in an edit",
  ),
});

export function contractWriteRoutes(api: Api, deps: Dependencies): void {
  const { contracts, views } = deps;

  api.post(
    '/contract',
    {
      config: { ...TAKES_NEW_CONTRACT, key: 'write' },
      schema: {
        tags,
        summary: 'Create a contract',
        description:
          'Without a `contract_id` or an `Idempotency-Key`, each request adds a contract, even at the same address. ' +
          'Sent again with the same `contract_id` and a new key or none, it stores any corrections, or gives 409 if the contract has been worked on since. ' +
          'Without `side`, the agent represents both. Without `time_zone`, the zone follows from the state and ZIP code.',
        body: submission,
        response: { 201: savedReply },
      },
    },
    async (request, reply) => {
      const { body: input, caller } = request;
      const { email } = caller;
      const key = idempotencyKeyOf(request);
      // Derive the id from the idempotency key, so that a retry reaches the stream that recorded the key.
      const id = input.contract_id ?? (key ? derivedId('contract', email, key) : randomUUID());
      const agent = input.agent_email ?? email;
      const plan = await findPlan(deps.plans, [agent, email], input.plan);
      const brokerage = await deps.filing.brokerageOf(agent);
      const created = await dispatch(
        request,
        { repository: contracts, id, views },
        {
          actingFor: () => (agent === email ? null : agent),
          async decide(existing, now): Promise<Decision<ContractEvent>> {
            const context = {
              email,
              team: await teamFor(deps, agent, email),
              brokerage: existing && (await brokerageIfFinished(deps.brokerages, existing)),
              now,
              newId: randomUUID,
            };
            const earlier = existing
              ? submittedIn((await contracts.events(id)).slice(0, existing.version))
              : undefined;
            const earlierPlan = earlier && (await savedPlanAt(deps.plans, earlier.contract.plan));
            const decision = submitContract(
              existing,
              { id, input, steps: input.steps, earlier, earlierPlan, plan, brokerage, profile: caller },
              context,
            );
            if (!decision.ok) return decision;
            if (!existing) await requireSubscription(deps, agent);
            const repeated = decision.events.length === 0 ? earlier?.contract : undefined;
            const contract = contractAfter(existing, decision.events, context);
            const planSteps =
              plan && contract ? stepsFor(planIn(plan, contract.property.state), contract.plan) : [];
            const versions = [contract, repeated ?? null];
            return (
              (await refuseUnapplied(deps, request, { versions, steps: input.steps })) ??
              withReading(
                deps,
                { email, amends: null },
                { input, events: decision.events, contract, planSteps },
              )
            );
          },
        },
      );
      const numbered = await deps.filing.number(created.state);
      if (numbered) await views.reach(numbered.position, VIEW_WAIT_MS);
      // The version before file numbering, so that a retry of this request returns the same version.
      return reply.code(201).send({ contract_id: id, version: created.version });
    },
  );

  api.patch(
    '/contract',
    {
      config: { ...TAKES_CONTRACT, key: 'write' },
      schema: {
        tags,
        summary: 'Edit a contract or its steps',
        description:
          'Absent means unchanged and null clears. With `version`, only what differs from that version is applied. ' +
          'A step is matched by `step_id`, or else by its number. ' +
          "`closing_date` and the closing step's `due_date` are one value, which a `with-closing` step follows. " +
          "So are `contract_acceptance_date` and the acceptance step's two dates. No other date moves unless it is sent. " +
          'If two copies of a date differ, `version` or `updated_at` tells which was changed. Otherwise it may give 400.',
        body: contractEditInput,
        response: { 200: savedReply },
      },
    },
    (request) =>
      changeContract(deps, request, request.body.contract_id, (contract, context) =>
        decideEdit(deps, request, contract, context),
      ),
  );

  api.patch(
    '/contract/archive',
    {
      config: { key: 'write' },
      schema: {
        tags,
        summary: 'Delete (archive) a contract',
        body: archiveInput,
        response: { 200: savedReply },
      },
    },
    (request) =>
      changeContract(deps, request, request.body.contract_id, async (contract, context) => {
        const brokerage = await brokerageOf(deps.brokerages, contract);
        const notes = request.body.contract_archive_notes ?? '';
        const decision = archiveContract(contract, notes, { ...context, brokerage });
        if (decision.ok) await requireSubscription(deps, contract.agent.email);
        return decision;
      }),
  );
}
