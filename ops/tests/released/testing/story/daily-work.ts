import { dealOf } from './requests.ts';

export async function keepTodosAndNotes(office, id) {
  const deal = dealOf(office, id);
  const { email: assignee } = office.people.coordinator;
  const todo = await deal('agent', 'POST /contract/todo', { title: 'Order a sign' });
  const changes = { title: 'Order the sign', due_date: '2027-03-09', assignee, snoozed_until: '2027-03-08' };
  for (const edit of [changes, { done: true }, { done: false }])
    await deal('agent', 'PATCH /contract/todo', { ...todo, ...edit });
  await deal(
    'agent',
    'POST /contract/todo/remove',
    await deal('agent', 'POST /contract/todo', { title: 'Typo' }),
  );
  const note = await deal('coordinator', 'POST /contract/note', { text: 'Called the lender' });
  await deal('coordinator', 'PATCH /contract/note', { ...note, text: 'Called the lender, who needs a week' });
  await deal(
    'agent',
    'POST /contract/note/remove',
    await deal('agent', 'POST /contract/note', { text: 'Typo' }),
  );
  await deal('agent', 'POST /contract/step/snooze', { step_id: 'appraisal', snoozed_until: '2027-03-10' });
}

export async function bookAppointments(office, id) {
  const deal = dealOf(office, id);
  const { people } = await office.people.agent.readContract(id);
  const person_ids = people
    .filter(({ role }) => ['buyer', 'seller'].includes(role))
    .map(({ person_id }) => person_id);
  const booking = { title: 'Inspection', date: '2027-03-09', time: '10:00', minutes: 120 };
  const inspection = await deal('coordinator', 'POST /contract/appointment', booking);
  await deal('agent', 'PATCH /contract/appointment', { ...inspection, time: '11:00', person_ids });
  await office.settle();
  await deal(
    'agent',
    'POST /contract/appointment/cancel',
    await deal('agent', 'POST /contract/appointment', booking),
  );
}
