import { randomUUID } from 'node:crypto';
import { seal } from '../chain.ts';
import { LOG_START } from '../event-store.ts';

export const newStream = () => `contract-${randomUUID()}`;

/** Sealed events, one for each piece of data, that follow `last` in a stream. */
export function sealed(stream, datas, last?) {
  const envelope = {
    stream,
    commandId: randomUUID(),
    actor: { kind: 'user', email: 'agent@example.com' },
    actingFor: null,
    recordedAt: '2027-03-01T17:00:00.123Z',
  };
  return seal(
    datas.map((data) => ({ type: 'SomethingHappened', data })),
    envelope,
    last,
  );
}

export async function readWholeLog(store, after = LOG_START) {
  const events = [];
  for (let position = after; ; ) {
    const page = await store.readAll(position, 500);
    if (page.events.length === 0) return events;
    events.push(...page.events);
    position = page.position;
  }
}
