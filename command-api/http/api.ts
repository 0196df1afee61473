import type {} from '@fastify/rate-limit';
import type {} from '@fastify/swagger';
import type {
  FastifyBaseLogger,
  FastifyInstance,
  FastifyRequest,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import type { ZodType } from 'zod';
import type { Instant } from '#domain/calendar/dates.ts';

/** The part of the app under `/api`. One zod schema gives a route its validation, its types and its OpenAPI. */
export type Api = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  ZodTypeProvider
>;

/** Who is calling. The e-mail is verified and in lower case; the rest is what they say of themselves. */
export interface User {
  email: string;
  name: string | null;
  phone: string | null;
  /** When the token that carried these was issued. */
  asOf: Instant;
}

export type Authenticate = (request: FastifyRequest) => Promise<User>;

export interface SentField {
  path: string[];
  value: unknown;
}

declare module 'fastify' {
  interface FastifyInstance {
    /** Checks a request's token again, for a reply that lasts. */
    authenticate: Authenticate;
  }
  interface FastifyRequest {
    /** From the verified token. Not set on a public route. */
    caller: User;
    /** On a write: its body before validation, and the fields in it that only `sentBack` has. */
    sent: { body: unknown; readOnly: SentField[] };
  }
  interface FastifyContextConfig {
    /** Every route under `/api` needs a token unless it says this. */
    public?: boolean;
    /** The record that a read gives, which this write takes back whole. Its handler must refuse changes to `sent.readOnly`. */
    sentBack?: ZodType;
    /** Names that this write's body may have, with any value, although it does not read them: `steps.pinned`. */
    ignored?: readonly string[];
    /** What this write is sent is not ours to define, so no name in it is refused. */
    takesAnything?: boolean;
  }
}
