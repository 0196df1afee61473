import { PassThrough, Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { ZipFile } from 'yazl';

export interface ZipEntry {
  /** Its path in the zip. */
  name: string;
  content: string | Uint8Array | Readable;
  /** False for what is compressed already, as PDFs and photos are. */
  compress?: boolean;
}

const PIECE_BYTES = 64 * 1024;

/** yazl sums up each piece that it gets without a pause, so a large file must not come as one. */
function* inPieces(content: Buffer): Generator<Buffer> {
  for (let start = 0; start < content.length; start += PIECE_BYTES)
    yield content.subarray(start, start + PIECE_BYTES);
}

/** yazl keeps every entry's callback until the zip ends, so the callback must let go of the content. */
const handOver =
  (waiting: Readable[]) =>
  (take: (error: null, body: Readable) => void): void => {
    for (const body of waiting.splice(0)) take(null, body);
  };

async function* zipped(entries: AsyncIterable<ZipEntry>, mtime: Date): AsyncGenerator<Buffer> {
  const zip = new ZipFile();
  const output = zip.outputStream.pipe(new PassThrough());
  const left = new AbortController();
  const fail = (error: Error): void => void output.destroy(error);

  async function fill(): Promise<void> {
    for await (const { name, content, compress = true } of entries) {
      const body =
        content instanceof Readable
          ? content
          : Readable.from(inPieces(Buffer.from(content)), { objectMode: false });
      try {
        zip.addReadStreamLazy(name, { mtime, mode: 0o100644, compress }, handOver([body]));
        await finished(body, { signal: left.signal });
      } finally {
        body.destroy();
      }
    }
    zip.end();
  }

  zip.on('error', fail);
  fill().catch(fail);
  try {
    yield* output;
  } finally {
    left.abort();
  }
}

/**
 * Streams a zip of any size, pulling each entry only after the previous one is sent. A failure destroys the
 * stream, so an incomplete zip never looks complete.
 */
export function zipStream(entries: AsyncIterable<ZipEntry>, modified: Date): Readable {
  return Readable.from(zipped(entries, modified), { objectMode: false });
}
