import { must } from './requests.ts';

export async function keepTemplates({ people: { agent, coordinator, broker } }) {
  const agent_email = agent.email;
  const save = (user, scope, name, more?) =>
    must(user, 'POST /template', {
      ...{ scope, agent_email, name, to: ['clients'] },
      ...{ subject: '{{address}}: made-up news', body: '{{greeting}}\n\n{{next_steps}}' },
      ...more,
    });
  await save(broker, 'brokerage', 'Made-up congratulations', { template_id: 'congratulations' });
  await save(agent, 'person', 'Made-up note');
  const removed = await save(agent, 'team', 'Made-up, removed');
  await must(coordinator, 'POST /template/remove', { scope: 'team', agent_email, ...removed });

  // No plan has it, so the story's mail does not depend on when a job runs.
  const { template_id } = await save(coordinator, 'team', 'Made-up news');
  const { Items } = (await agent.get('/templates')).body;
  const { fingerprint } = Items.find((each) => each.template_id === template_id);
  for (const automatic of [true, false, true])
    await must(coordinator, 'PATCH /template/automatic', {
      agent_email,
      template_id,
      automatic,
      fingerprint,
    });
}
