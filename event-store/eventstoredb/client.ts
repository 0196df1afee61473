import { setMaxListeners } from 'node:events';
import { addAbortSignal, type Readable } from 'node:stream';
import {
  type Direction,
  type EndPoint,
  EventStoreDBClient,
  FORWARDS,
  type Position as LogPosition,
  type RecordedEvent,
  type ResolvedEvent,
  StreamNotFoundError,
} from '@eventstore/db-client';
import { ReadStream } from '@eventstore/db-client/dist/streams/utils/ReadStream.js';
import { convertGrpcEvent } from '@eventstore/db-client/dist/utils/convertGrpcEvent.js';
import shared from '@eventstore/db-client/generated/shared_pb.js';
import services from '@eventstore/db-client/generated/streams_grpc_pb.js';
import messages, { type ReadReq } from '@eventstore/db-client/generated/streams_pb.js';
import { Channel, connectivityState, credentials } from '@grpc/grpc-js';
import { type ConnectionOptions, nodeName } from './connection-string.ts';

/** For calls that a command waits on. A failed call is retried once, so a command waits up to twice this. */
const CALL_TIMEOUT_MS = 2500;

/** A search of `$all` can legitimately be slow. If the node has stalled, the heartbeat ends it sooner. */
const LONG_READ_TIMEOUT_MS = 120_000;

interface FilteredRead {
  prefix: string;
  direction: Direction;
  /** A forward read includes this position and a backward one does not. Without one, the whole log is read. */
  from: LogPosition | undefined;
  maxCount: number;
}

// How many events the server looks at in one step of a filtered read.
const SEARCH_WINDOW = 4096;

function filteredReadRequest({ prefix, direction, from, maxCount }: FilteredRead): ReadReq {
  const { Options } = messages.ReadReq;
  const all = new Options.AllOptions();
  if (from) {
    all.setPosition(
      new Options.Position().setCommitPosition(String(from.commit)).setPreparePosition(String(from.prepare)),
    );
  } else if (direction === FORWARDS) all.setStart(new shared.Empty());
  else all.setEnd(new shared.Empty());
  const streams = new Options.FilterOptions.Expression().setPrefixList([prefix]);
  return new messages.ReadReq().setOptions(
    new Options()
      .setAll(all)
      .setReadDirection(
        direction === FORWARDS ? Options.ReadDirection.FORWARDS : Options.ReadDirection.BACKWARDS,
      )
      .setCount(String(maxCount))
      .setFilter(new Options.FilterOptions().setStreamIdentifier(streams).setMax(SEARCH_WINDOW))
      .setUuidOption(new Options.UUIDOption().setString(new shared.Empty())),
  );
}

/** The official client, plus what version 6.2 lacks. It uses one connection and never reconnects. */
export class NodeClient extends EventStoreDBClient {
  readonly #channel: Channel;
  readonly #closing = new AbortController();

  constructor(node: EndPoint, address: ConnectionOptions) {
    super(
      { endpoint: node, connectionName: 'closing-countdown', defaultDeadline: CALL_TIMEOUT_MS },
      { insecure: !address.tls },
      address.credentials,
    );
    setMaxListeners(0, this.#closing.signal);
    this.#channel = new Channel(
      nodeName(node),
      address.tls ? credentials.createSsl(address.rootCertificate) : credentials.createInsecure(),
      {
        // From the shared pool, a new channel would inherit the last one's stalled socket or back-off.
        'grpc.use_local_subchannel_pool': 1,
        'grpc.service_config_disable_resolution': 1,
        'grpc.enable_http_proxy': 0,
        'grpc.max_receive_message_length': -1,
      },
    );

    // Drops the client's "no deadline" option for reads, and requires the leader, since followers lag.
    const { callArguments, execute } = this;
    this.callArguments = (options) => callArguments({ ...options, requiresLeader: true });
    // On a closed channel, the client's append would throw an uncatchable error.
    this.execute = async (...call) => {
      this.#closing.signal.throwIfAborted();
      return execute(...call);
    };
  }

  protected override getChannel = async (): Promise<Channel> => this.#channel;

  /** The default handler would silently reconnect, possibly to a server that holds another log. */
  protected override handleError = async (): Promise<void> => {};

  /**
   * Turns off the batch append protocol. There the client sets no deadline, and after one connection fails,
   * the next reply on any other connection throws an uncaught exception.
   */
  protected override supports = async (): Promise<boolean> => false;

  /** The client's `readAll` takes no filter, though the server's does. */
  readAllFiltered(read: FilteredRead): Readable {
    const open = this.GRPCStreamCreator(services.StreamsClient, 'readAllFiltered', (client) =>
      client.read(filteredReadRequest(read), ...this.callArguments({ deadline: LONG_READ_TIMEOUT_MS })),
    );
    return new ReadStream(open, convertGrpcEvent, {});
  }

  /** Makes a read or subscription fail when `close` is called. Otherwise it would end as if complete. */
  untilClosed<Stream extends Readable>(stream: Stream): Stream {
    // The gRPC call may report an error after the consumer has stopped listening.
    stream.on('error', () => {});
    return addAbortSignal(this.#closing.signal, stream);
  }

  /** Collects a read's records. A stream that does not exist has none. */
  async collect(read: Readable): Promise<RecordedEvent[]> {
    try {
      const resolved: ResolvedEvent[] = await this.untilClosed(read).toArray();
      return resolved.flatMap(({ event }) => event ?? []);
    } catch (error) {
      if (error instanceof StreamNotFoundError) return [];
      this.#closing.signal.throwIfAborted();
      throw error;
    }
  }

  isConnected(): boolean {
    return (
      !this.#closing.signal.aborted && this.#channel.getConnectivityState(false) === connectivityState.READY
    );
  }

  close(): void {
    if (this.#closing.signal.aborted) return;
    this.#closing.abort();
    // Calls that have passed the check in `execute` need the channel until they have started.
    setImmediate(() => {
      void this.dispose();
      this.#channel.close();
    });
  }
}
