import { randomUUID } from 'node:crypto';

export function dailyWorkExamples(office) {
  const { people, must } = office;

  const newTodo = (contract_id) => ({ body: { contract_id, title: 'For editors: a to-do' } });

  const newNote = (contract_id) => ({ body: { contract_id, text: 'For the team: a call' } });

  const ofTodo = (id) => must(people.agent, 'POST /contract/todo', newTodo(id));

  const ofNote = (id) => must(people.agent, 'POST /contract/note', newNote(id));

  const newAppointment = (contract_id) => ({
    body: { contract_id, title: 'For the team: a visit', date: '2027-03-09', time: '10:00', minutes: 60 },
  });

  const ofAppointment = (id) => must(people.agent, 'POST /contract/appointment', newAppointment(id));

  return {
    'POST /contract/todo': newTodo,
    'PATCH /contract/todo': async (id) => ({ body: { ...(await ofTodo(id)), due_date: '2027-03-09' } }),
    'POST /contract/todo/remove': async (id) => ({ body: await ofTodo(id) }),
    'POST /contract/note': newNote,
    'PATCH /contract/note': async (id) => ({ body: { ...(await ofNote(id)), text: randomUUID() } }),
    'POST /contract/note/remove': async (id) => ({ body: await ofNote(id) }),
    'POST /contract/appointment': newAppointment,
    'PATCH /contract/appointment': async (id) => ({ body: { ...(await ofAppointment(id)), time: '11:00' } }),
    'POST /contract/appointment/cancel': async (id) => ({ body: await ofAppointment(id) }),
    'POST /contract/step/snooze': async (contract_id) => {
      const body = { contract_id, step_id: 'appraisal', snoozed_until: null };
      await must(people.agent, 'POST /contract/step/snooze', { body });
      return { body: { ...body, snoozed_until: '2027-03-09' } };
    },
  };
}
