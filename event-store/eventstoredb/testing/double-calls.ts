// The calls of EventStoreDB's Streams service, as far as server-facts.system.test.ts holds them to the real server.
import shared from '@eventstore/db-client/generated/shared_pb.js';
import messages from '@eventstore/db-client/generated/streams_pb.js';
import { Metadata, status } from '@grpc/grpc-js';

const { AppendResp, ReadReq, ReadResp } = messages;
const MAX_APPEND_SIZE = 1024 * 1024;
const END_POSITION = 2n ** 64n - 1n;

export function grpcError(code, details, trailers = {}) {
  const metadata = new Metadata();
  for (const [name, value] of Object.entries(trailers)) metadata.set(name, String(value));
  return Object.assign(new Error(details), { code, details, metadata });
}

const streamNameOf = (options) => Buffer.from(options.getStreamIdentifier().getStreamName_asU8()).toString();
const at = (message, position) =>
  message.setCommitPosition(String(position)).setPreparePosition(String(position));

function eventMessage({ id, type, data, metadata, stream, revision, position }) {
  const event = at(new ReadResp.ReadEvent.RecordedEvent(), position)
    .setId(new shared.UUID().setString(id))
    .setStreamIdentifier(new shared.StreamIdentifier().setStreamName(Buffer.from(stream)))
    .setStreamRevision(String(revision))
    .setData(data)
    .setCustomMetadata(metadata);
  event.getMetadataMap().set('type', type).set('content-type', 'application/json').set('created', '0');
  return new ReadResp().setEvent(
    new ReadResp.ReadEvent().setEvent(event).setCommitPosition(String(position)),
  );
}

/** Takes the messages of one append, and gives the reply. */
export function append(log, [header, ...proposals]) {
  const options = header.getOptions();
  const events = proposals
    .map((proposal) => proposal.getProposedMessage())
    .map((message) => ({
      id: message.getId().getString(),
      type: message.getMetadataMap().get('type'),
      data: message.getData_asU8(),
      metadata: message.getCustomMetadata_asU8(),
    }));
  const size = events.reduce(
    (sum, { type, data, metadata }) => sum + 2 * type.length + data.length + metadata.length,
    0,
  );
  if (size > MAX_APPEND_SIZE) {
    throw grpcError(status.INVALID_ARGUMENT, 'Maximum Append Size exceeded.', {
      exception: 'maximum-append-size-exceeded',
      'maximum-append-size': MAX_APPEND_SIZE,
    });
  }

  const stream = streamNameOf(options);
  const expected = options.hasRevision()
    ? Number(options.getRevision())
    : options.hasNoStream()
      ? -1
      : undefined;
  const last = log.append(stream, expected, events);
  if (last) {
    const success = new AppendResp.Success().setCurrentRevision(String(last.revision));
    return new AppendResp().setSuccess(success.setPosition(at(new AppendResp.Position(), last.position)));
  }
  const wrong = new AppendResp.WrongExpectedVersion();
  const { length } = log.stream(stream);
  if (length > 0) wrong.setCurrentRevision(String(length - 1));
  return new AppendResp().setWrongExpectedVersion(wrong);
}

function filterOf(options) {
  const prefixes = options.getFilter()?.getStreamIdentifier().getPrefixList() ?? [''];
  return ({ stream }) => prefixes.some((prefix) => stream.startsWith(prefix));
}

export function startOf(options) {
  const all = options.getAll();
  if (all.hasPosition()) return BigInt(all.getPosition().getCommitPosition());
  return all.hasEnd() ? END_POSITION : -1n;
}

/** Gives the messages that answer a read. */
export function read(log, options) {
  const count = Number(options.getCount());
  if (options.hasStream()) {
    const wanted = options.getStream();
    const records = log.stream(streamNameOf(wanted));
    if (records.length > 0)
      return records.slice(Number(wanted.getRevision())).slice(0, count).map(eventMessage);
    const notFound = new ReadResp.StreamNotFound().setStreamIdentifier(wanted.getStreamIdentifier());
    return [new ReadResp().setStreamNotFound(notFound)];
  }
  const from = startOf(options);
  const records =
    options.getReadDirection() === ReadReq.Options.ReadDirection.FORWARDS
      ? log.all.filter(({ position }) => position >= from)
      : log.all.filter(({ position }) => position < from).reverse();
  return records.filter(filterOf(options)).slice(0, count).map(eventMessage);
}

/** Sends a filtered subscription's messages until the returned function is called. */
export function subscribe(log, options, send) {
  const matches = filterOf(options);
  const interval =
    options.getFilter().getCheckpointintervalmultiplier() * (options.getFilter().getMax() || 32);
  const checkpoint = (position) =>
    send(new ReadResp().setCheckpoint(at(new ReadResp.Checkpoint(), position)));
  let sent = startOf(options);
  let looked = 0;

  function catchUp() {
    for (const record of log.all.filter(({ position }) => position > sent)) {
      sent = record.position;
      if (matches(record)) send(eventMessage(record));
      if (++looked % interval === 0) checkpoint(sent);
    }
  }

  send(new ReadResp().setConfirmation(new ReadResp.SubscriptionConfirmation()));
  catchUp();
  log.on('appended', catchUp);
  return () => log.off('appended', catchUp);
}
