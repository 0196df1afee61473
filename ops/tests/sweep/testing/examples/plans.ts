import { DEFAULT_PLAN } from '#domain/plans/default-plan.ts';

export function planExamples(office) {
  const { people, must } = office;

  const plan = () => ({ name: 'Office plan', agent_email: people.agent.email, steps: DEFAULT_PLAN.steps });

  return {
    'POST /plan': () => ({ body: plan() }),
    'PATCH /plan/retire': async () => ({ body: await must(people.agent, 'POST /plan', { body: plan() }) }),
  };
}
