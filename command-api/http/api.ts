import type {} from '@fastify/rate-limit';
import type {} from '@fastify/swagger';
import type {
  FastifyBaseLogger,
  FastifyInstance,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import type { Authenticate } from '../identity/authenticate.ts';
import type { User } from '../identity/identity-provider.ts';

/** The part of the app under `/api`. One zod schema gives a route its validation, its types and its OpenAPI. */
export type Api = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  ZodTypeProvider
>;

declare module 'fastify' {
  interface FastifyInstance {
    /** Checks a request's token again, for a reply that lasts. */
    authenticate: Authenticate;
  }
  interface FastifyRequest {
    /** From the verified token. Not set on a public route. */
    caller: User;
  }
  interface FastifyContextConfig {
    /** Every route under `/api` needs a token unless it says this. */
    public?: boolean;
  }
}
