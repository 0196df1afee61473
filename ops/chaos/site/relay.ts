import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import { findFreePort } from '../../local-postgres/free-port.ts';

export type Heal = () => void;

/** A TCP proxy on loopback that simulates network faults. Each lasts until its `Heal` is called. */
export interface Relay {
  port: number;
  /** Resets every connection, and each new one. */
  cut(): Heal;
  /** Holds back every byte and then delivers it, so that a request can arrive after its sender gave up. */
  stall(): Heal;
  /** Requests arrive and their replies do not. Connections that lost one are reset in the end. */
  loseReplies(): Heal;
  /** Open connections silently stop carrying data, for good. New connections work. */
  forget(): Heal;
  close(): void;
}

interface Link {
  caller: Socket;
  server: Socket;
  forgotten: boolean;
  lostReply: boolean;
}

export async function startRelay(targetPort: number): Promise<Relay> {
  const links = new Set<Link>();
  let state: 'sound' | 'cut' | 'stalled' | 'losing replies' = 'sound';
  const heldBack: (() => void)[] = [];

  function reset(link: Link): void {
    for (const socket of [link.caller, link.server]) socket.destroy();
  }

  function carry(link: Link, from: Socket, to: Socket): void {
    function pass(deliver: () => void): void {
      if (link.forgotten) return;
      if (state === 'losing replies' && from === link.server) link.lostReply = true;
      if (link.lostReply && from === link.server) return;
      if (state === 'stalled') heldBack.push(deliver);
      else deliver();
    }
    from.on('data', (chunk) => pass(() => to.write(chunk)));
    from.on('error', () => {});
    from.on('close', () => {
      pass(() => to.end());
      if (to.destroyed) links.delete(link);
    });
  }

  const relay = createServer({ noDelay: true }, (caller) => {
    if (state === 'cut') return void caller.destroy();
    const server = connect({ host: '127.0.0.1', port: targetPort, noDelay: true });
    const link = { caller, server, forgotten: false, lostReply: false };
    links.add(link);
    carry(link, caller, server);
    carry(link, server, caller);
  });
  const port = await findFreePort();
  await once(relay.listen(port, '127.0.0.1'), 'listening');

  function enter(next: typeof state): Heal {
    state = next;
    return () => {
      state = 'sound';
      for (const deliver of heldBack.splice(0)) deliver();
      for (const link of links) if (link.lostReply) reset(link);
    };
  }

  return {
    port,
    cut(): Heal {
      links.forEach(reset);
      return enter('cut');
    },
    stall: () => enter('stalled'),
    loseReplies: () => enter('losing replies'),
    forget(): Heal {
      for (const link of links) {
        link.forgotten = true;
        link.server.destroy();
      }
      return enter('sound');
    },
    close(): void {
      relay.close();
      links.forEach(reset);
    },
  };
}
