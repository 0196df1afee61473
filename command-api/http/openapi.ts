import swagger from '@fastify/swagger';
import type { FastifyContextConfig, FastifyInstance } from 'fastify';
import { jsonSchemaTransform, jsonSchemaTransformObject } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { acceptedBody, type JsonSchema } from './accepted-names.ts';
import { errorReply } from './schemas.ts';

const writeHeaders = z.object({
  'Idempotency-Key': z
    .string()
    .max(255)
    .optional()
    .describe('A repeat with the same key gives the first result'),
});

const SCOPES = 'A route names the scope that it needs, and `write` includes `read`.';

function securityOf({ key, brokerageKey }: FastifyContextConfig): Record<string, string[]>[] {
  return [
    { idToken: [] },
    ...(key ? [{ personalKey: [key] }] : []),
    ...(key && brokerageKey ? [{ brokerageKey: [key] }] : []),
  ];
}

/** Describes every route under `/api` from its schemas, adding what all of them share. */
export async function serveOpenApi(app: FastifyInstance): Promise<void> {
  await app.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: { title: 'Closing Countdown', version: '1' },
      components: {
        securitySchemes: {
          idToken: { type: 'http', scheme: 'bearer', bearerFormat: 'JWT' },
          personalKey: { type: 'http', scheme: 'bearer', description: `A person's API key. ${SCOPES}` },
          brokerageKey: { type: 'http', scheme: 'bearer', description: `A brokerage's API key. ${SCOPES}` },
        },
      },
    },
    transform(input): ReturnType<typeof jsonSchemaTransform> {
      const { schema, route, url } = input;
      const isPublic = route.config?.public === true;
      const isWrite = route.method !== 'GET' && !isPublic;
      const described = jsonSchemaTransform({
        ...input,
        schema: {
          hide: !url.startsWith('/api/'),
          security: isPublic ? [] : securityOf(route.config ?? {}),
          ...(isWrite && { headers: writeHeaders }),
          ...schema,
          response: { ...(schema?.response ?? {}), default: errorReply },
        },
      });
      const { body } = described.schema;
      if (body) described.schema.body = acceptedBody(body as JsonSchema, route.config ?? {});
      return described;
    },
    transformObject: jsonSchemaTransformObject,
  });
  app.get('/api/openapi.json', { schema: { hide: true } }, async () => app.swagger());
}
