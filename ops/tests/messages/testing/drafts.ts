import { expect } from 'vitest';

/** What a screen sends for a draft that nobody edits. */
export const messageOf = ({ contract_id, draft_id, template_id, subject, body, step, readers }) => ({
  contract_id,
  draft_id,
  template_id,
  subject,
  body,
  step_id: step?.step_id,
  person_ids: readers.map(({ person_id }) => person_id),
});

/** One contract's drafts, as `office.agent` gets them. */
export const draftsOf = (office, contract_id) => ({
  listed: async (query = {}, by = office.agent) =>
    (await by.get('/drafts', query)).body.Items.filter((draft) => draft.contract_id === contract_id),

  introductions: async () =>
    (await office.agent.get('/contract/drafts', { contract_id })).body.Items.filter(
      ({ kind }) => kind === 'introduction',
    ),

  async setStep(step_id, status) {
    expect((await office.agent.patch('/contract/step', { contract_id, step_id, status })).status).toBe(200);
  },
});

export async function turnOn(by, agent_email, template_id, automatic = true) {
  const { Items } = (await by.get('/templates', { agent_email })).body;
  const { fingerprint } = Items.find((each) => each.template_id === template_id);
  const reply = await by.patch('/template/automatic', { agent_email, template_id, automatic, fingerprint });
  expect(reply.status).toBe(200);
}
