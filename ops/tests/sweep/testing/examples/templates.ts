export function templateExamples({ people, must }) {
  // Not a UUID, whose digits now and then pass for wiring instructions.
  let written = 0;
  const team = () => ({ agent_email: people.agent.email });
  const library = () => ({ ...team(), scope: 'team' });
  const template = () => ({
    body: {
      ...library(),
      name: 'A question',
      subject: 'A question',
      body: `Question ${++written}`,
      to: ['clients'],
    },
  });
  const save = () => must(people.agent, 'POST /template', template());

  return {
    'GET /templates': () => ({ query: team() }),
    'POST /template': template,
    'POST /template/remove': async () => ({ body: { ...library(), ...(await save()) } }),
    'PATCH /template/automatic': async () => {
      const { template_id } = await save();
      const { Items } = await must(people.agent, 'GET /templates', {});
      const { fingerprint } = Items.find((each) => each.template_id === template_id);
      return { body: { ...team(), template_id, automatic: true, fingerprint } };
    },
  };
}
