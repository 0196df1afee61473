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
import type { ApiKey, KeyScope } from '#domain/api-key.ts';
import type { Instant } from '#domain/calendar/dates.ts';

/** The part of the app under `/api`. One zod schema gives a route its validation, its types and its OpenAPI. */
export type Api = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  ZodTypeProvider
>;

/** The caller. The e-mail is verified and in lower case; the name and phone are self-reported. */
export interface User {
  email: string;
  name: string | null;
  phone: string | null;
  /** When the token that carried these was issued. */
  asOf: Instant;
  /** Set when a program calls with a key of this user's. */
  key?: ApiKey | undefined;
}

/** As much of the caller as rights and the log need. */
export type Caller = Pick<User, 'email' | 'key'>;

export type Authenticate = (request: FastifyRequest) => Promise<User>;

export interface SentField {
  path: string[];
  value: unknown;
}

declare module 'fastify' {
  interface FastifyInstance {
    /** Checks a request's token again, for a long-lived response. */
    authenticate: Authenticate;
  }
  interface FastifyRequest {
    /** From the verified token. Not set on a public route. */
    caller: User;
    /** On a write: the body before validation, and its fields that exist only in the `sentBack` schema. */
    sent: { body: unknown; readOnly: SentField[] };
  }
  interface FastifyContextConfig {
    /** Every route under `/api` needs a token unless this is set. */
    public?: boolean;
    /** Open to someone who lacks a second factor that a brokerage requires. */
    withoutSecondFactor?: boolean;
    /** The scope that an API key needs: `write` if the route stores anything. Without it, no key may call the route. */
    key?: KeyScope;
    /** Admits a brokerage's key too. The route must then reach nothing but that brokerage's records. */
    brokerageKey?: boolean;
    /** The record that this write accepts back whole. The handler must refuse changes to `sent.readOnly`. */
    sentBack?: ZodType;
    /** Fields that this write accepts, with any value, and ignores: `steps.pinned`. */
    ignored?: readonly string[];
    /** Accepts unknown fields, because someone else defines this request's body. */
    takesAnything?: boolean;
  }
}
