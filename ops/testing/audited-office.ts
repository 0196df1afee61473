import { randomUUID } from 'node:crypto';
import { acceptInvitation, foundBrokerage, inviteMember } from '#domain/brokerages/membership.ts';
import { createContract } from '#domain/contracts/create-contract.ts';
import { editContract } from '#domain/contracts/edit/edit-contract.ts';
import { newContractInput } from '#domain/contracts/input.ts';
import { DEFAULT_PLAN } from '#domain/plans/default-plan.ts';
import { amend, cancel, during } from '#ops/demo/commands.ts';
import { setStage } from '#ops/demo/stage.ts';
import { SAMPLE_CONTRACT } from '#ops/testing/client.ts';

const closeOn = (day) => (contract, context) => {
  const steps = contract.steps.map(({ id, dueDate, role }) => ({
    step_id: id,
    status: 'Completed',
    completed_on: role === 'closing' ? day : dueDate,
  }));
  return editContract(contract, { edit: { contract_id: contract.id, steps }, base: contract }, context);
};

/** A brokerage whose agent has four deals, accepted on May 20, 2027 to close on June 25. */
export async function stageAuditedOffice(product) {
  const [broker, agent] = [await product.user('broker'), await product.user('agent')];
  const { store, views } = product.product.deps;
  const stage = setStage(store);
  const [id, at] = [randomUUID(), during('2027-05-20', '09:00')];
  const asBroker = { id, email: broker.email, at };
  await stage.onBrokerage(asBroker, (none) =>
    foundBrokerage(none, { id, name: 'Sample Realty' }, { email: broker.email, bringing: [] }),
  );
  await stage.onBrokerage(asBroker, (office) =>
    inviteMember(office, { email: agent.email, role: 'agent' }, broker.email),
  );
  await stage.onBrokerage({ id, email: agent.email, at }, (office) =>
    acceptInvitation(office, { email: agent.email, bringing: [] }),
  );

  const lateLoan = amend({ closingDaysLater: 14, reason: 'The loan is late' }, '2027-06-18');
  const fallThrough = cancel({ reason: 'inspection', details: '', earnestMoney: 'buyer' });
  const deals = [
    ['1 Punctual St', 100_000, ['2027-06-25', '16:00', closeOn('2027-06-25')]],
    [
      '2 Slipped St',
      200_000,
      ['2027-06-18', '10:15', lateLoan],
      ['2027-07-09', '16:00', closeOn('2027-07-09')],
    ],
    ['3 Fallen St', 400_000, ['2027-05-29', '16:00', fallThrough]],
    // It closed on June 29, which nobody entered until June 30 had just ended in Phoenix.
    ['4 Midnight St', 800_000, ['2027-07-01', '00:00', closeOn('2027-06-29')]],
  ];
  for (const [address, sale_price, ...acts] of deals) {
    const scene = { id: randomUUID(), agent: agent.email, email: agent.email, at };
    const dates = { contract_acceptance_date: '2027-05-20', closing_date: '2027-06-25' };
    const input = newContractInput.parse({ ...SAMPLE_CONTRACT, ...dates, address, sale_price });
    await stage.onContract(scene, (none, context) =>
      createContract(
        none,
        { id: scene.id, input, plan: DEFAULT_PLAN, profile: {}, brokerage: context.brokerage },
        context,
      ),
    );
    for (const [day, time, command] of acts)
      await stage.onContract({ ...scene, at: during(day, time) }, command);
  }
  await views.reach(await store.head(), 60_000);
  return { broker, agent };
}
