import { z } from 'zod';
import type { Bucket } from '#workers/documents/bucket-store.ts';
import { onOrOff, webOrigin, wholeNumber } from './values.ts';

const TOGETHER = ['S3_BUCKET', 'S3_ACCESS_KEY_ID', 'S3_SECRET_ACCESS_KEY'] as const;

/** The keys must be given explicitly. The AWS SDK's credential chain is never used. */
export const documents = z
  .object({
    DISK_RESERVE_MB: wholeNumber(0, 1_000_000_000).default(1024),
    S3_BUCKET: z
      .string()
      .regex(/^[a-z0-9][a-z0-9.-]{1,61}[a-z0-9]$/, "must be a bucket's name, such as closing-documents")
      .optional(),
    S3_ACCESS_KEY_ID: z.string().optional(),
    S3_SECRET_ACCESS_KEY: z.string().optional(),
    S3_ENDPOINT: webOrigin.optional(),
    S3_REGION: z
      .string()
      .regex(/^[a-z0-9-]+$/i, 'must be a region, such as us-east-1')
      .optional(),
    S3_PREFIX: z
      .string()
      .regex(
        /^[\w-]+(?:\/[\w-]+)*\/?$/,
        'must be a path of letters, digits and dashes, such as office/documents',
      )
      .optional(),
    S3_PATH_STYLE: onOrOff.optional(),
  })
  .superRefine((env, context) => {
    if (!Object.entries(env).some(([name, value]) => name.startsWith('S3_') && value !== undefined)) return;
    for (const name of TOGETHER.filter((each) => !env[each]))
      context.addIssue({
        code: 'custom',
        path: [name],
        message: 'must be set along with the other S3_ settings',
      });
  })
  .transform((env) => {
    const {
      S3_BUCKET: name,
      S3_ACCESS_KEY_ID: accessKeyId,
      S3_SECRET_ACCESS_KEY: secretAccessKey,
      S3_ENDPOINT: endpoint,
    } = env;
    const bucket: Bucket | undefined =
      name && accessKeyId && secretAccessKey
        ? {
            name,
            endpoint,
            region: env.S3_REGION ?? 'us-east-1',
            prefix: env.S3_PREFIX?.replace(/\/?$/, '/') ?? '',
            pathStyle: env.S3_PATH_STYLE ?? endpoint !== undefined,
            accessKeyId,
            secretAccessKey,
          }
        : undefined;
    return { bucket, diskReserveBytes: env.DISK_RESERVE_MB * 1024 * 1024 };
  });
