import { randomUUID } from 'node:crypto';
import { SAMPLE_CONTRACT } from '#ops/testing/client.ts';
import { amendmentPdf, contractPdf } from '#ops/testing/signed-files.ts';
import { ofDeal, requestsOf } from './requests.ts';

export function contractExamples(office) {
  const { people } = office;
  const { forAgent } = requestsOf(office);

  const edit = (contract_id) => ({
    body: {
      contract_id,
      mls_number: randomUUID(),
      steps: [{ step_id: 'inspection', status: 'In-progress' }],
    },
  });

  async function amendment(contract_id) {
    const { version, sale_price } = await office.read(contract_id);
    return { contract_id, version, sale_price: ((sale_price ?? 0) % 1e9) + 1 };
  }

  return {
    'POST /contract': () => ({
      body: { ...SAMPLE_CONTRACT, ...forAgent(), steps: [{ step_id: 'inspection' }] },
    }),
    'PATCH /contract': edit,
    'POST /contract/preview': edit,
    'POST /contract/read': async () => ({ body: await contractPdf() }),
    'POST /contract/amendment/read': async (id) => ({ ...ofDeal(id), body: await amendmentPdf() }),
    'PATCH /contract/step': async (contract_id) => {
      const { steps } = await office.read(contract_id);
      const { step_id, status } = steps.find((step) => step.step_id === 'appraisal');
      return {
        body: { contract_id, step_id, status: status === 'In-progress' ? 'Not Started' : 'In-progress' },
      };
    },
    'PUT /contract/steps': async (contract_id) => {
      const { version, steps } = await office.read(contract_id);
      return {
        body: { contract_id, version, steps: steps.map((step) => ({ ...step, meaning: randomUUID() })) },
      };
    },
    'POST /contract/plan/preview': (contract_id) => ({ body: { contract_id, hoa: true } }),
    'PATCH /contract/plan': async (contract_id) => {
      const { version, hoa } = await office.read(contract_id);
      return { body: { contract_id, version, hoa: !hoa } };
    },
    'POST /contract/amendment/preview': async (id) => ({ body: await amendment(id) }),
    'POST /contract/amendment': async (id) => ({
      body: { ...(await amendment(id)), signed_on: '2027-03-02', reason: 'Repairs', notify: true },
    }),
    'PATCH /contract/progress': (contract_id) => ({
      by: people.otherAgentWithLeave,
      body: { contract_id, step_id: 'appraisal', comments: randomUUID() },
    }),
    'POST /contracts/client-reminders': async (id) => ({
      body: { contract_ids: [id], on: !(await office.read(id)).client_reminders },
    }),
  };
}
