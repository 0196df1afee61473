import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  DeleteObjectCommand,
  GetObjectCommand,
  NoSuchKey,
  PutObjectCommand,
  S3Client,
  S3ServiceException,
} from '@aws-sdk/client-s3';
import { hasCode } from './disk.ts';
import { StorageUnavailable } from './faults.ts';
import { type ContentKey, type DocumentStore, pathOf, type StoredContent } from './store.ts';

const CONNECT_MS = 5000;
const SILENCE_MS = 120_000;
const PUT_ATTEMPTS = 3;
const PAUSE_MS = 100;

export interface Bucket {
  name: string;
  region: string;
  /** None for Amazon S3. */
  endpoint: string | undefined;
  /** Empty, or ending in a slash. */
  prefix: string;
  pathStyle: boolean;
  accessKeyId: string;
  secretAccessKey: string;
}

export function clientFor({ region, endpoint, pathStyle, accessKeyId, secretAccessKey }: Bucket): S3Client {
  return new S3Client({
    // Without credentials, a region and a defaults mode (if AWS_DEFAULTS_MODE=auto), the SDK would query the
    // instance metadata service. It would also take an endpoint from AWS_ENDPOINT_URL.
    credentials: { accessKeyId, secretAccessKey },
    region,
    defaultsMode: 'standard',
    ignoreConfiguredEndpointUrls: true,
    ...(endpoint && { endpoint }),
    forcePathStyle: pathStyle,
    // Many compatible stores do not take the SDK's trailing checksums. All check Content-MD5.
    requestChecksumCalculation: 'WHEN_REQUIRED',
    responseChecksumValidation: 'WHEN_REQUIRED',
    // We log the SDK's errors ourselves. By default it would also print them to the console.
    logger: { debug() {}, info() {}, warn() {}, error() {} },
    requestHandler: { connectionTimeout: CONNECT_MS, socketTimeout: SILENCE_MS },
  });
}

function unavailable(error: unknown): never {
  throw new StorageUnavailable(error);
}

/** S3 answers a few valid requests with 500 or 503, and closes idle connections. */
const isTransient = (error: unknown): boolean =>
  error instanceof S3ServiceException
    ? (error.$metadata.httpStatusCode ?? 0) >= 500
    : hasCode(error, 'ECONNRESET', 'EPIPE');

export function bucketStore(bucket: Bucket): DocumentStore {
  const client = clientFor(bucket);
  const objectAt = (key: ContentKey): { Bucket: string; Key: string } => ({
    Bucket: bucket.name,
    Key: `${bucket.prefix}${pathOf(key)}`,
  });

  return {
    async put(contractId, { path, size, sha256 }): Promise<void> {
      const object = objectAt({ contractId, sha256 });
      const md5 = createHash('md5');
      for await (const chunk of createReadStream(path)) md5.update(chunk);
      const request = {
        ...object,
        ContentLength: size,
        ContentType: 'application/octet-stream',
        ContentMD5: md5.digest('base64'),
      };
      // The SDK does not retry a request whose body is a stream.
      for (let attempt = 1; ; attempt++) {
        const body = createReadStream(path);
        try {
          return void (await client.send(new PutObjectCommand({ ...request, Body: body })));
        } catch (error) {
          if (attempt === PUT_ATTEMPTS || !isTransient(error)) unavailable(error);
        } finally {
          body.destroy();
        }
        await sleep(attempt * PAUSE_MS);
      }
    },

    async open(key): Promise<StoredContent | undefined> {
      const found = await client
        .send(new GetObjectCommand(objectAt(key)))
        .catch((error: unknown) => (error instanceof NoSuchKey ? undefined : unavailable(error)));
      if (!found) return undefined;
      if (!(found.Body instanceof Readable) || found.ContentLength === undefined)
        return unavailable(new Error('The bucket answered without content or a length.'));
      return { size: found.ContentLength, body: found.Body };
    },

    async remove(key): Promise<void> {
      await client.send(new DeleteObjectCommand(objectAt(key))).catch(unavailable);
    },
  };
}
