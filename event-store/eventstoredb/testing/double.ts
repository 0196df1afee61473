import { promisify } from 'node:util';
import services from '@eventstore/db-client/generated/streams_grpc_pb.js';
import { Server, ServerCredentials, status } from '@grpc/grpc-js';
import { append, grpcError, read, startOf, subscribe } from './double-calls.ts';
import { createDoubleLog } from './double-log.ts';

const unavailable = () => grpcError(status.UNAVAILABLE, 'Server Is Not Ready');

/**
 * Stands in for one EventStoreDB node on loopback, for the real client, and fails on request.
 * Nodes that are given the same `log` make a cluster.
 */
export async function startDouble(log = createDoubleLog()) {
  const subscriptions = new Set();
  let server;

  const double = {
    log,
    port: 0,
    url: '',
    /** For every call: `stalled`, `unavailable`, `unauthenticated` or `forbidden`. */
    fault: undefined,
    /** For the next appends, one each: `lose-request`, `lose-reply`, `withhold-reply` or `conflict`. */
    appendFaults: [],
    /** For the next reads of a stream, one each: `drop` or `stall`, after the first event. */
    readFaults: [],
    /** Another double. While it is set, this one is a follower. */
    leader: undefined,
    /** How many appends have arrived. */
    appends: 0,
    /** Where each subscription, and each filtered read of `$all`, began. */
    subscribedFrom: [],
    searchedFrom: [],

    dropSubscriptions() {
      for (const { call } of subscriptions) call.emit('error', unavailable());
    },
    /** They stay open, and send nothing more. */
    stallSubscriptions() {
      for (const { stop } of subscriptions) stop();
    },
    /** Cuts every connection and stops listening. The log is kept. */
    stop: () => server.forceShutdown(),
    async start() {
      server = new Server();
      server.addService(services.StreamsService, { append: onAppend, read: onRead });
      const bind = promisify(server.bindAsync.bind(server));
      double.port = await bind(`127.0.0.1:${double.port}`, ServerCredentials.createInsecure());
      double.url = `esdb://127.0.0.1:${double.port}?tls=false`;
    },
  };

  function refusalOf(call) {
    if (double.fault === 'unavailable') return unavailable();
    if (double.fault === 'unauthenticated') return grpcError(status.UNAUTHENTICATED, 'Unauthenticated');
    if (double.fault === 'forbidden') {
      return grpcError(status.PERMISSION_DENIED, 'Access Denied', { exception: 'access-denied' });
    }
    if (!double.leader || call.metadata.get('requires-leader')[0] !== 'true') return undefined;
    return grpcError(status.NOT_FOUND, 'Leader info available', {
      exception: 'not-leader',
      'leader-endpoint-host': '127.0.0.1',
      'leader-endpoint-port': double.leader.port,
    });
  }

  function onAppend(call, reply) {
    const requests = [];
    call.on('data', (request) => requests.push(request));
    call.on('end', () => {
      if (double.fault === 'stalled' || call.cancelled) return;
      const refusal = refusalOf(call);
      if (refusal) return reply(refusal);
      double.appends++;
      const fault = double.appendFaults.shift();
      if (fault === 'lose-request') return reply(unavailable());
      // As a cluster refuses an append for a write that cannot be read yet. No stream is this long.
      if (fault === 'conflict') requests[0].getOptions().setRevision('999999');
      try {
        const response = append(double.log, requests);
        if (fault !== 'withhold-reply') reply(fault === 'lose-reply' ? unavailable() : null, response);
      } catch (error) {
        reply(error);
      }
    });
  }

  function onRead(call) {
    if (double.fault === 'stalled') return;
    const refusal = refusalOf(call);
    if (refusal) return void call.emit('error', refusal);
    const options = call.request.getOptions();
    if (options.hasSubscription()) {
      double.subscribedFrom.push(startOf(options));
      const subscription = { call, stop: subscribe(double.log, options, (message) => call.write(message)) };
      subscriptions.add(subscription);
      call.on('close', () => {
        subscription.stop();
        subscriptions.delete(subscription);
      });
      return;
    }
    if (options.hasFilter()) double.searchedFrom.push(startOf(options));
    const fault = options.hasStream() ? double.readFaults.shift() : undefined;
    for (const message of read(double.log, options).slice(0, fault ? 1 : undefined)) call.write(message);
    if (fault === 'drop') call.emit('error', unavailable());
    else if (!fault) call.end();
  }

  await double.start();
  return double;
}
