import { newMarker } from '../markers.ts';
import { sharedWith } from '../model.ts';
import { ok } from '../stage.ts';
import { AUDIENCES } from './tools.ts';

export function stepCommands({ pick, users, live, each, whole, within, send, change, isAccepted }) {
  async function reviseSteps(deal, revise) {
    const { version, steps } = await users[deal.agent].readContract(deal.id);
    return send(deal, 'put', '/contract/steps', { version, steps: revise(steps) });
  }

  const reshareStep = (deal, id, audience) =>
    reviseSteps(deal, (steps) => steps.map((step) => (step.step_id === id ? { ...step, audience } : step)));

  async function addStep({ deal, audience }) {
    const marker = newMarker('step');
    const step = { step_id: `step-${deal.steps.length}`, title: marker, due_date: '2027-03-04', audience };
    const request = reviseSteps(deal, (steps) => [...steps, { ...step, responsible: 'buyer' }]);
    if (await isAccepted(request, deal, audience))
      deal.steps.push({ id: step.step_id, marker, ...sharedWith(audience, deal) });
  }

  return {
    addStep: each(whole(live), addStep),
    addSharedStep: each(whole(live), ({ deal, audience = pick('audience', AUDIENCES) }) =>
      addStep({ deal, audience }),
    ),
    shareStep: each(within('steps', 'step'), async ({ deal, step }) => {
      const audience = pick('audience', AUDIENCES);
      if (await isAccepted(reshareStep(deal, step.id, audience), deal, audience))
        Object.assign(step, sharedWith(audience, deal));
      return (_who, marker) => marker === step.marker;
    }),
    addNote: each(within('steps', 'step'), async ({ deal, step }) => {
      const note = newMarker('note');
      await change(deal, 'patch', '/contract', { steps: [{ step_id: step.id, internal_note: note }] });
      deal.internal.push(note);
    }),

    // A plan's title is no secret, so the step's marker is its comment.
    hidePlanStep: each(
      whole(live.filter(({ steps }) => !steps.some(({ id }) => id === 'repair-request'))),
      async ({ deal }) => {
        const step = { id: 'repair-request', marker: newMarker('comment') };
        const audience = pick('audience', ['team', 'buyers', 'sellers']);
        await ok(reshareStep(deal, step.id, audience));
        await change(deal, 'patch', '/contract', { steps: [{ step_id: step.id, comments: step.marker }] });
        deal.steps.push({ ...step, ...sharedWith(audience, deal) });
      },
    ),
    changePlan: each(whole(live), async ({ deal }) => {
      const { version } = await users[deal.agent].readContract(deal.id);
      deal.plan = deal.plan === 'arizona' ? 'default' : 'arizona';
      await change(deal, 'patch', '/contract/plan', { version, plan: deal.plan });
    }),
  };
}
