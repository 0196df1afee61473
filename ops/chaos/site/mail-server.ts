import { EventEmitter, once } from 'node:events';
import { buffer } from 'node:stream/consumers';
import PostalMime from 'postal-mime';
import { SMTPServer } from 'smtp-server';
import { findFreePort } from '../../local-postgres/free-port.ts';
import type { Heal } from './relay.ts';

/** A message that the server has taken whole, and would deliver. */
export interface Copy {
  messageId: string;
  to: string;
  subject: string;
  text: string;
  /** The worker's name, from its SMTP greeting. */
  sender: string;
  at: number;
  /** False if the sender was never told that the server had taken it. */
  answered: boolean;
}

export interface MailServer {
  port: number;
  copies: Copy[];
  /** Emits `taken`, with the sender, just before the answer goes out. */
  events: EventEmitter<{ taken: [sender: string] }>;
  /** Answers each message with 451, "try again later". */
  refuse(): Heal;
  /** 'before taking' stalls until the fault ends, then disconnects. 'after taking' never answers. */
  hang(when: 'before taking' | 'after taking'): Heal;
  close(): Promise<void>;
}

/** Senders reuse connections, so one that disconnects this soon had stopped waiting for the answer. */
const HUNG_UP_MS = 1000;

const reply = (responseCode: number, text: string): Error => Object.assign(new Error(text), { responseCode });

export async function startMailServer(): Promise<MailServer> {
  const copies: Copy[] = [];
  const events: MailServer['events'] = new EventEmitter();
  let state: 'sound' | 'refusing' | 'before taking' | 'after taking' = 'sound';
  const lastCopyOn = new Map<string, Copy>();
  const closed = new Set<string>();
  const keptWaiting: ((error: Error) => void)[] = [];

  const server = new SMTPServer({
    authOptional: true,
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    closeTimeout: 50,
    onRcptTo(_address, _session, answer): void {
      if (state === 'before taking') keptWaiting.push(answer);
      else answer(state === 'refusing' ? reply(451, 'Try again later') : null);
    },
    async onData(stream, { id, envelope, hostNameAppearsAs: sender }, answer): Promise<void> {
      const to = envelope.rcptTo.map(({ address }) => address).join();
      const raw = await buffer(stream).catch(() => undefined);
      if (!raw) return;
      const { messageId = '', subject = '', text = '' } = await PostalMime.parse(raw);
      const answered = state !== 'after taking' && !closed.has(id);
      const copy = { messageId, to, subject, text, sender, at: performance.now(), answered };
      copies.push(copy);
      lastCopyOn.set(id, copy);
      if (!answered) return;
      events.emit('taken', sender);
      answer(null);
    },
    onClose({ id }): void {
      closed.add(id);
      const copy = lastCopyOn.get(id);
      if (copy && performance.now() - copy.at < HUNG_UP_MS) copy.answered = false;
    },
  });
  // A sender that is killed resets its connection.
  server.on('error', () => {});
  const port = await findFreePort();
  await once(server.listen(port, '127.0.0.1'), 'listening');

  function enter(next: typeof state): Heal {
    state = next;
    return () => {
      state = 'sound';
      for (const answer of keptWaiting.splice(0)) answer(reply(421, 'Closing the connection'));
    };
  }

  return {
    port,
    copies,
    events,
    refuse: () => enter('refusing'),
    hang: enter,
    close: () => new Promise((resolve) => server.close(resolve)),
  };
}
