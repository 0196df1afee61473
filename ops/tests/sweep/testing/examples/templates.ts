import { randomUUID } from 'node:crypto';

export function templateExamples({ people, must }) {
  const agent_email = people.agent.email;
  const library = { scope: 'team', agent_email };
  const template = () => ({
    body: { ...library, name: 'A question', subject: 'A question', body: randomUUID(), to: ['clients'] },
  });
  const save = () => must(people.agent, 'POST /template', template());

  return {
    'GET /templates': () => ({ query: { agent_email } }),
    'POST /template': template,
    'POST /template/remove': async () => ({ body: { ...library, ...(await save()) } }),
    'PATCH /template/automatic': async () => {
      const { template_id } = await save();
      const { Items } = await must(people.agent, 'GET /templates', {});
      const { fingerprint } = Items.find((each) => each.template_id === template_id);
      return { body: { agent_email, template_id, automatic: true, fingerprint } };
    },
  };
}
