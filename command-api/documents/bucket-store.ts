import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { Readable } from 'node:stream';
import {
  DeleteObjectCommand,
  GetObjectCommand,
  NoSuchKey,
  PutObjectCommand,
  S3Client,
} from '@aws-sdk/client-s3';
import { StorageUnavailable } from './faults.ts';
import { type ContentKey, type DocumentStore, pathOf, type StoredContent } from './store.ts';

const CONNECT_MS = 5000;
const SILENCE_MS = 120_000;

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
    // Left to itself the SDK asks the machine's metadata service for the first two, and with
    // AWS_DEFAULTS_MODE=auto for the third. It would also take an endpoint from AWS_ENDPOINT_URL.
    credentials: { accessKeyId, secretAccessKey },
    region,
    defaultsMode: 'standard',
    ignoreConfiguredEndpointUrls: true,
    ...(endpoint && { endpoint }),
    forcePathStyle: pathStyle,
    // Many compatible stores do not take the SDK's trailing checksums. All check Content-MD5.
    requestChecksumCalculation: 'WHEN_REQUIRED',
    responseChecksumValidation: 'WHEN_REQUIRED',
    // Its failures are thrown and logged by us. It would also write them to the console.
    logger: { debug() {}, info() {}, warn() {}, error() {} },
    requestHandler: { connectionTimeout: CONNECT_MS, socketTimeout: SILENCE_MS },
  });
}

function unavailable(error: unknown): never {
  throw new StorageUnavailable(error);
}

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
      const body = createReadStream(path);
      const command = new PutObjectCommand({
        ...object,
        Body: body,
        ContentLength: size,
        ContentType: 'application/octet-stream',
        ContentMD5: md5.digest('base64'),
      });
      await client
        .send(command)
        .catch(unavailable)
        .finally(() => body.destroy());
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
