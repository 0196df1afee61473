import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';

// Positions are offsets into the server's files. These are past 2^53, where a JavaScript number would round.
const FIRST_POSITION = 2n ** 53n + 1n;
const RECORD_OVERHEAD = 100n;

/** The double's data. It emits `appended`. Like a new server's, it begins with a system event. */
export function createDoubleLog() {
  const all = [];
  const streams = new Map();
  let nextPosition = FIRST_POSITION;

  const log = Object.assign(new EventEmitter().setMaxListeners(0), {
    all,
    stream: (name) => streams.get(name) ?? [],

    /** `expected` is a revision, -1 for a new stream, or undefined for any. Gives the last record if it is held. */
    append(name, expected, events) {
      const stream = log.stream(name);
      if (expected !== undefined && expected !== stream.length - 1) {
        const held = stream.slice(expected + 1, expected + 1 + events.length);
        return events.every(({ id }, index) => held[index]?.id === id) ? held.at(-1) : undefined;
      }
      for (const event of events) {
        const record = { ...event, stream: name, revision: stream.length, position: nextPosition };
        nextPosition += RECORD_OVERHEAD + BigInt(event.data.length + event.metadata.length);
        stream.push(record);
        all.push(record);
      }
      streams.set(name, stream);
      log.emit('appended');
      return stream.at(-1);
    },

    /** An older copy of this log. */
    upTo(position) {
      const copy = createDoubleLog();
      for (const record of all.slice(1))
        if (record.position <= position) copy.append(record.stream, undefined, [record]);
      return copy;
    },
  });

  const data = Buffer.from('{}');
  log.append('$users', -1, [{ id: randomUUID(), type: '$User', data, metadata: Buffer.alloc(0) }]);
  return log;
}
