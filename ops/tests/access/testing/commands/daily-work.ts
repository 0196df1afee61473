import { newMarker } from '../markers.ts';
import { CAST, editorsOf } from '../model.ts';
import { ok, THIEF } from '../stage.ts';

export function dailyWorkCommands({ stage, pick, world, users, live, each, whole, within, cards, change }) {
  return {
    writeNote: each(whole(live), async ({ deal }) => {
      const text = newMarker('call');
      await change(deal, 'post', '/contract/note', { text });
      deal.internal.push(text);
    }),
    addTodo: each(whole(live), async ({ deal, who = pick('assignee', editorsOf(world, deal)) }) => {
      const title = newMarker('todo');
      const todo = { title, due_date: '2027-03-04', assignee: users[who].email };
      await change(deal, 'post', '/contract/todo', todo);
      deal.todos.push(title);
    }),

    book: each(cards(), async ({ deal, card }) => {
      const marker = newMarker('appointment');
      const appointment = {
        title: marker,
        date: '2027-03-20',
        time: '10:00',
        minutes: 60,
        person_ids: [card.id],
      };
      const { appointment_id: id } = await change(deal, 'post', '/contract/appointment', appointment);
      deal.appointments.push({ id, marker, cards: [card] });
    }),
    replaceAttendee: each(
      within('appointments', 'appointment', (_, deal) => deal.cards.length > 0),
      async ({ deal, appointment, card = pick('card', deal.cards) }) => {
        const edit = { appointment_id: appointment.id, person_ids: [card.id] };
        await change(deal, 'patch', '/contract/appointment', edit);
        appointment.cards = [card];
        return (who, marker) => who === card.who && marker === appointment.marker;
      },
    ),

    takeFeed: each([{}], async ({ who = pick('who', CAST) }) => {
      await stage.learn((await ok(users[who].get('/calendar'))).url, who);
    }),
    revokeFeed: each([{}], async ({ who = pick('who', CAST) }) => {
      await stage.learn((await ok(users[who].get('/calendar'))).url, who, THIEF);
      await stage.learn((await ok(users[who].post('/calendar/revoke'))).url, who);
    }),
  };
}
