// The commands of a day at the desk. All but a review go to a contract's activity stream, and leave its version.
import { z } from 'zod';
import { addDays } from '#domain/calendar/dates.ts';
import { type Author, busyContract, CLOSING, type Command, single } from './commands.ts';

function toActivity(
  author: Author,
  kind: string,
  event: string,
  fields: (mark: string) => object,
  contract_id = busyContract(author).id,
): Command {
  const entry = author.ledger.enter(kind, [event]);
  const request = {
    method: 'POST',
    path: `/contract/${kind}`,
    body: { contract_id, ...fields(entry.mark) },
  } as const;
  const name = `${kind}_id`;
  return {
    ...single(entry, request, author.random.chance(0.6)),
    receiptsIn(reply): ReturnType<Command['receiptsIn']> {
      const saved = z.record(z.string(), z.string()).parse(reply);
      return [{ contractId: saved.contract_id ?? '', version: undefined, id: saved[name] ?? `no ${name}` }];
    },
  };
}

export const addTodo = (author: Author): Command =>
  toActivity(author, 'todo', 'TodoAdded', (title) => ({ title, due_date: CLOSING }));

export const writeNote = (author: Author): Command =>
  toActivity(author, 'note', 'NoteWritten', (text) => ({ text }));

/** A contract, and the id of its buyer. */
export interface Buyer {
  contractId: string;
  personId: string;
}

export const bookAppointment = (author: Author, { contractId, personId }: Buyer): Command =>
  toActivity(
    author,
    'appointment',
    'AppointmentBooked',
    (title) => ({ title, date: addDays(CLOSING, -10), time: '10:00', minutes: 60, person_ids: [personId] }),
    contractId,
  );

export const writeMessage = (author: Author, { contractId, personId }: Buyer): Command =>
  toActivity(
    author,
    'message',
    'MessageWritten',
    (mark) => ({ subject: `A question, ${mark}`, body: 'A made-up message.', person_ids: [personId] }),
    contractId,
  );

export function reviewDocument(
  { ledger, random }: Author,
  contract_id: string,
  document_id: string,
): Command {
  const [decision, event] = random.pick([
    ['approved', 'DocumentApproved'],
    ['returned', 'DocumentReturned'],
  ] as const);
  const entry = ledger.enter('review', [event]);
  const body = { contract_id, document_id, version: 1, decision, note: entry.mark };
  return single(entry, { method: 'POST', path: '/contract/document/review', body }, random.chance(0.6));
}
